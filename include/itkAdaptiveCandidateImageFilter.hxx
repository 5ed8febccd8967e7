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
  const microcalc::Threads       threads = microcalc::ThreadsOf(*this).Part(0, 0.95);
  const microcalc::Spacing       spacing = this->GetSpacingMm();
  const microcalc::FloatPixels   enhanced(*this->GetInput(), threads);
  const microcalc::RunLengthMask region = this->GetSearchedPixels(enhanced, threads.Part(0, 0.2));
  const auto                     found = microcalc::DetectCalcifications(
    this->GetDifferenceImage() ? microcalc::ViewOf(*this->GetDifferenceImage()) : microcalc::Pixels(enhanced),
    spacing,
    region,
    m_MinimumProbability,
    threads.Part(0.2, 1));

  this->WriteForeground(microcalc::PixelsOf(found), found);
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
