#ifndef itkMammogramToBinaryImageFilter_hxx
#define itkMammogramToBinaryImageFilter_hxx

#include "itkMammogramToBinaryImageFilter.h"

namespace itk
{
template <typename TInputImage, typename TOutputImage>
void
MammogramToBinaryImageFilter<TInputImage, TOutputImage>::WriteForeground(
  const microcalc::RunLengthMask &                               foreground,
  [[maybe_unused]] const std::vector<microcalc::Calcification> & known)
{
  const microcalc::Threads threads = microcalc::ThreadsOf(*this);
  threads.Report(0.95);
  if constexpr (microcalc::IsLabelMapOf<TOutputImage, CalcificationLabelObject>)
  {
    const auto spacing = this->GetInput()->GetSpacing();
    microcalc::FillLabelMap(*this->GetOutput(),
                            microcalc::LabelCalcifications(foreground, known, { spacing[0], spacing[1] }));
  }
  else
  {
    microcalc::FillFromRuns(*this->GetOutput(), foreground, m_ForegroundValue, threads.Part(0.95, 1));
  }
  threads.Report(1);
}

template <typename TInputImage, typename TOutputImage>
void
MammogramToBinaryImageFilter<TInputImage, TOutputImage>::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  os << indent
     << "ForegroundValue: " << static_cast<typename NumericTraits<OutputPixelType>::PrintType>(m_ForegroundValue)
     << '\n';
}
} // namespace itk

#endif
