#ifndef itkBicubicBackgroundSubtractionImageFilter_hxx
#define itkBicubicBackgroundSubtractionImageFilter_hxx

#include "itkBicubicBackgroundSubtractionImageFilter.h"

namespace itk
{
template <typename TInputImage, typename TOutputImage>
void
BicubicBackgroundSubtractionImageFilter<TInputImage, TOutputImage>::GenerateData()
{
  const microcalc::Threads     threads = microcalc::ThreadsOf(*this);
  const microcalc::FloatPixels input(*this->GetInput(), threads);
  microcalc::FillFromFloats(*this->GetOutput(), threads, [&](microcalc::View<float> output) {
    microcalc::SubtractBackground(input, this->GetMaskedPixels(), m_TileSize, output, threads);
  });
}

template <typename TInputImage, typename TOutputImage>
void
BicubicBackgroundSubtractionImageFilter<TInputImage, TOutputImage>::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  os << indent << "TileSize: " << m_TileSize << '\n';
}
} // namespace itk

#endif
