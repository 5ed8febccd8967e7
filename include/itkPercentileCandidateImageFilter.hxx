#ifndef itkPercentileCandidateImageFilter_hxx
#define itkPercentileCandidateImageFilter_hxx

#include "itkPercentileCandidateImageFilter.h"

namespace itk
{
template <typename TInputImage, typename TOutputImage>

PercentileCandidateImageFilter<TInputImage, TOutputImage>::PercentileCandidateImageFilter()
{
  this->AddOptionalInputName("DifferenceImage");
}

template <typename TInputImage, typename TOutputImage>
void
PercentileCandidateImageFilter<TInputImage, TOutputImage>::GenerateData()
{
  const microcalc::Threads     threads = microcalc::ThreadsOf(*this).Part(0, 0.95);
  const microcalc::FloatPixels enhanced(*this->GetInput(), threads);
  const microcalc::Pixels      difference =
    this->GetDifferenceImage() ? microcalc::ViewOf(*this->GetDifferenceImage()) : microcalc::Pixels();
  this->WriteForeground(
    microcalc::PercentileCandidates(enhanced, difference, this->GetMaskedPixels(), m_TileSize, m_Fraction, threads));
}

template <typename TInputImage, typename TOutputImage>
void
PercentileCandidateImageFilter<TInputImage, TOutputImage>::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  os << indent << "TileSize: " << m_TileSize << '\n';
  os << indent << "Fraction: " << m_Fraction << '\n';
}
} // namespace itk

#endif
