#ifndef itkAdaptiveCandidateImageFilter_hxx
#define itkAdaptiveCandidateImageFilter_hxx

#include "itkAdaptiveCandidateImageFilter.h"

namespace itk
{
template <typename TInputImage, typename TOutputImage>

AdaptiveCandidateImageFilter<TInputImage, TOutputImage>::AdaptiveCandidateImageFilter()
{
  this->AddOptionalInputName("DifferenceImage");
}

template <typename TInputImage, typename TOutputImage>
void
AdaptiveCandidateImageFilter<TInputImage, TOutputImage>::GenerateData()
{
  const microcalc::Threads     threads = microcalc::ThreadsOf(*this).Part(0, 0.95);
  const microcalc::Spacing     spacing = this->GetSpacingMm();
  const microcalc::FloatPixels enhanced(*this->GetInput(), threads);
  m_Breast = this->GetMaskImage()
               ? microcalc::Breast{ this->GetMaskedPixels(), {} }
               : microcalc::FindBreast(enhanced, spacing, microcalc::DefaultSkinMarginMm, threads.Part(0, 0.2));
  const microcalc::Detection detection = microcalc::DetectCalcifications(
    this->GetDifferenceImage() ? microcalc::ViewOf(*this->GetDifferenceImage()) : microcalc::Pixels(enhanced),
    spacing,
    m_Breast.searched,
    m_MinimumProbability,
    threads.Part(0.2, 1));

  m_Spots->Initialize();
  for (std::size_t id = 0; id < detection.spots.size(); ++id)
  {
    const microcalc::Spot &       spot = detection.spots[id];
    typename SpotsType::PointType point;
    this->GetInput()->TransformIndexToPhysicalPoint(microcalc::IndexOf(*this->GetInput(), spot.x, spot.y), point);
    m_Spots->SetPoint(id, point);
    m_Spots->SetPointData(id, static_cast<float>(spot.probability));
  }
  this->WriteForeground(detection.calcifications);
}

template <typename TInputImage, typename TOutputImage>
void
AdaptiveCandidateImageFilter<TInputImage, TOutputImage>::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  os << indent << "MinimumProbability: " << m_MinimumProbability << '\n';
}
} // namespace itk

#endif
