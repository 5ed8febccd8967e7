#ifndef itkDWTEnhancementImageFilter_hxx
#define itkDWTEnhancementImageFilter_hxx

#include "itkDWTEnhancementImageFilter.h"

namespace itk
{
template <typename TInputImage, typename TOutputImage>
void
DWTEnhancementImageFilter<TInputImage, TOutputImage>::SetWeight(double weight)
{
  this->SetHorizontalWeight(weight);
  this->SetVerticalWeight(weight);
  this->SetDiagonalWeight(weight);
}

template <typename TInputImage, typename TOutputImage>
void
DWTEnhancementImageFilter<TInputImage, TOutputImage>::GenerateData()
{
  microcalc::Threads           threads = microcalc::ThreadsOf(*this);
  const microcalc::FloatPixels input(*this->GetInput(), threads);

  microcalc::ByOrientation weights{ m_HorizontalWeight, m_VerticalWeight, m_DiagonalWeight };
  m_InputSharpness = m_OutputSharpness = m_ChosenWeight = NAN;
  if (m_MeasureSharpness || m_SharpnessIncrease > 0)
  {
    const microcalc::Sharpness sharpness(input, threads.Part(0, 0.5));
    if (m_SharpnessIncrease > 0)
    {
      m_ChosenWeight = sharpness.WeightFor(m_SharpnessIncrease, m_Levels, m_MaximumWeight);
      weights = { m_ChosenWeight, m_ChosenWeight, m_ChosenWeight };
    }
    m_InputSharpness = sharpness.Index();
    m_OutputSharpness = sharpness.Index(weights, m_Levels);
    threads = threads.Part(0.5, 1);
  }
  microcalc::FillFromFloats(*this->GetOutput(), threads, [&](microcalc::View<float> output) {
    microcalc::Enhance(input, this->GetMaskedPixels(), weights, m_Levels, output, threads);
  });
}

template <typename TInputImage, typename TOutputImage>
void
DWTEnhancementImageFilter<TInputImage, TOutputImage>::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  os << indent << "HorizontalWeight: " << m_HorizontalWeight << '\n';
  os << indent << "VerticalWeight: " << m_VerticalWeight << '\n';
  os << indent << "DiagonalWeight: " << m_DiagonalWeight << '\n';
  os << indent << "Levels: " << m_Levels << '\n';
  os << indent << "SharpnessIncrease: " << m_SharpnessIncrease << '\n';
  os << indent << "MaximumWeight: " << m_MaximumWeight << '\n';
  os << indent << "MeasureSharpness: " << m_MeasureSharpness << '\n';
  os << indent << "InputSharpness: " << m_InputSharpness << '\n';
  os << indent << "OutputSharpness: " << m_OutputSharpness << '\n';
  os << indent << "ChosenWeight: " << m_ChosenWeight << '\n';
}
} // namespace itk

#endif
