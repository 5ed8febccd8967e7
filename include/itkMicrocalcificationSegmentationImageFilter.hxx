#ifndef itkMicrocalcificationSegmentationImageFilter_hxx
#define itkMicrocalcificationSegmentationImageFilter_hxx

#include "itkMicrocalcificationSegmentationImageFilter.h"

#include "itkProgressAccumulator.h"

namespace itk
{
template <typename TInputImage, typename TOutputImage>
void
MicrocalcificationSegmentationImageFilter<TInputImage, TOutputImage>::SetSettings(const SettingsType & settings)
{
  m_Settings = settings;
  this->Modified();
}

template <typename TInputImage, typename TOutputImage>
void
MicrocalcificationSegmentationImageFilter<TInputImage, TOutputImage>::GenerateData()
{
  // Grafts, so that the inner pipeline does not reach back into the outer one.
  const auto input = TInputImage::New();
  input->Graft(this->GetInput());
  typename MaskImageType::Pointer mask;
  if (this->GetMaskImage())
  {
    mask = MaskImageType::New();
    mask->Graft(this->GetMaskImage());
  }

  const auto progress = ProgressAccumulator::New();
  progress->SetMiniPipelineFilter(this);
  const auto enlist = [&](ProcessObject * stage, float share) {
    stage->SetNumberOfWorkUnits(microcalc::ThreadsOf(*this).Count());
    progress->RegisterInternalFilter(stage, share);
  };

  const auto enhancement = DWTEnhancementImageFilter<TInputImage, RealImageType>::New();
  enhancement->SetInput(input);
  enhancement->SetWeight(m_Settings.weight);
  enhancement->SetLevels(m_Settings.levels);
  enhancement->ReleaseDataFlagOn();
  enlist(enhancement, 0.25F);

  typename MammogramToBinaryImageFilter<RealImageType, MaskImageType>::Pointer candidates = m_Adaptive.GetPointer();
  if (m_Settings.method == microcalc::Method::Paper)
  {
    // It subtracts the background a row at a time, which spares a whole image.
    const auto percentile = PercentileCandidateImageFilter<RealImageType, MaskImageType>::New();
    percentile->SetTileSize(m_Settings.tile);
    candidates = percentile.GetPointer();
  }
  // The adaptive filter is kept between updates, and may have been left part way by an abort.
  candidates->ResetPipeline();
  candidates->SetInput(enhancement->GetOutput());
  candidates->SetMaskImage(mask);
  candidates->ReleaseDataFlagOn();
  enlist(candidates, 0.625F);

  const auto clusters = ClusterBlockImageFilter<MaskImageType, TOutputImage>::New();
  clusters->SetInput(candidates->GetOutput());
  clusters->SetMaskImage(mask);
  clusters->SetSettings(m_Settings);
  clusters->SetForegroundValue(this->GetForegroundValue());
  enlist(clusters, 0.125F);

  clusters->GraftOutput(this->GetOutput());
  clusters->UpdateLargestPossibleRegion();
  this->GraftOutput(clusters->GetOutput());
}

template <typename TInputImage, typename TOutputImage>
void
MicrocalcificationSegmentationImageFilter<TInputImage, TOutputImage>::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  os << indent << "Method: " << microcalc::NameOf(m_Settings.method) << '\n';
  os << indent << "Weight: " << m_Settings.weight << '\n';
  os << indent << "Levels: " << m_Settings.levels << '\n';
  os << indent << "TileSize: " << m_Settings.tile << '\n';
  os << indent << "Rule: " << microcalc::NameOf(m_Settings.Rule()) << '\n';
  os << indent << "BlockSize: " << m_Settings.blockMm << '\n';
  os << indent << "BlockPixels: " << m_Settings.blockPixels << '\n';
  os << indent << "MinimumObjects: " << m_Settings.minObjects << '\n';
}
} // namespace itk

#endif
