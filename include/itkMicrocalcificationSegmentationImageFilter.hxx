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
template <typename TFirst, typename TLast>
void
MicrocalcificationSegmentationImageFilter<TInputImage, TOutputImage>::SetDetector(TFirst * first, TLast * last)
{
  m_DetectorEnds = { first, last };
  m_Detector = [first, last](const RealImageType * enhanced, const MaskImageType * mask) {
    first->SetInput(enhanced);
    const auto labelling = CalcificationLabelMapFilter<typename TLast::OutputImageType, CandidatesType>::New();
    labelling->SetInput(last->GetOutput());
    labelling->SetMaskImage(mask);
    return typename ImageSource<CandidatesType>::Pointer(labelling);
  };
  this->Modified();
}

template <typename TInputImage, typename TOutputImage>
ModifiedTimeType
MicrocalcificationSegmentationImageFilter<TInputImage, TOutputImage>::GetMTime() const
{
  ModifiedTimeType time = Superclass::GetMTime();
  for (const auto & filter : m_DetectorEnds)
  {
    time = std::max(time, filter->GetMTime());
  }
  return time;
}

template <typename TInputImage, typename TOutputImage>
auto
MicrocalcificationSegmentationImageFilter<TInputImage, TOutputImage>::ConnectMethod(const RealImageType * enhanced,
                                                                                    const MaskImageType * mask) const ->
  typename ImageSource<CandidatesType>::Pointer
{
  typename MammogramImageFilter<RealImageType, CandidatesType>::Pointer detector =
    AdaptiveCandidateImageFilter<RealImageType, CandidatesType>::New();
  if (m_Settings.method == microcalc::Method::Paper)
  {
    // It subtracts the background a row at a time, which spares a whole image.
    const auto percentile = PercentileCandidateImageFilter<RealImageType, CandidatesType>::New();
    percentile->SetTileSize(m_Settings.tile);
    detector = percentile;
  }
  detector->SetInput(enhanced);
  detector->SetMaskImage(mask);
  return detector;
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
  enlist(enhancement, 0.25F);

  const bool findsBreast = !mask && (m_Detector || m_Settings.Detector().searches);
  // It is kept between updates, and may have been left part way by an abort.
  m_BreastMaskFilter->ResetPipeline();
  m_BreastMaskFilter->SetInput(enhancement->GetOutput());
  m_BreastMaskFilter->ReleaseDataFlagOn();
  enlist(m_BreastMaskFilter, findsBreast ? 0.125F : 0);
  const MaskImageType * where = findsBreast ? m_BreastMaskFilter->GetOutput() : mask.GetPointer();

  const auto detector =
    m_Detector ? m_Detector(enhancement->GetOutput(), where) : this->ConnectMethod(enhancement->GetOutput(), where);
  enlist(detector, findsBreast ? 0.5F : 0.625F);
  detector->UpdateLargestPossibleRegion();
  enhancement->GetOutput()->ReleaseData();

  const auto                             clusters = ClusterBlockImageFilter<CandidatesType, TOutputImage>::New();
  const typename CandidatesType::Pointer candidates = detector->GetOutput();
  candidates->DisconnectPipeline();
  clusters->SetInput(candidates);
  clusters->SetMaskImage(mask);
  clusters->SetSettings(m_Settings);
  clusters->SetErode(clusters->GetErode() && !m_Detector);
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
