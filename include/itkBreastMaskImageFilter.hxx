#ifndef itkBreastMaskImageFilter_hxx
#define itkBreastMaskImageFilter_hxx

#include "itkBreastMaskImageFilter.h"

namespace itk
{
template <typename TInputImage, typename TOutputImage>
void
BreastMaskImageFilter<TInputImage, TOutputImage>::GenerateData()
{
  const microcalc::Threads     threads = microcalc::ThreadsOf(*this).Part(0, 0.95);
  const microcalc::Spacing     spacing = this->GetSpacingMm();
  const microcalc::FloatPixels input(*this->GetInput(), threads);
  m_Breast = microcalc::FindBreast(input, spacing, m_SkinMargin, threads);
  this->WriteForeground(microcalc::Intersection(m_Breast.searched, this->GetMaskedPixels()));
}

template <typename TInputImage, typename TOutputImage>
void
BreastMaskImageFilter<TInputImage, TOutputImage>::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  os << indent << "SkinMargin: " << m_SkinMargin << '\n';
}
} // namespace itk

#endif
