#ifndef itkClusterLabelMapFilter_hxx
#define itkClusterLabelMapFilter_hxx

#include "itkClusterLabelMapFilter.h"

namespace itk
{
template <typename TInputImage, typename TOutputImage>
double
ClusterLabelMapFilter<TInputImage, TOutputImage>::GetConfidence(LabelType label) const
{
  if (label < 1 || static_cast<std::size_t>(label) > m_Confidences.size())
  {
    itkExceptionMacro(<< "There is no finding " << +label << ": the last update gave " << m_Confidences.size() << '.');
  }
  return m_Confidences[label - 1];
}

template <typename TInputImage, typename TOutputImage>
void
ClusterLabelMapFilter<TInputImage, TOutputImage>::GenerateData()
{
  const microcalc::Threads threads = microcalc::ThreadsOf(*this);
  const microcalc::Spacing spacing = this->GetSpacingMm();
  auto calcifications = microcalc::CalcificationsOf(*this->GetInput(), spacing, threads.Part(0, 0.5));
  if (this->GetMaskImage())
  {
    // Those outside still add to the confidence.
    const microcalc::RunLengthMask inside =
      microcalc::ObjectsCentredIn(microcalc::PixelsOf(calcifications), this->GetMaskedPixels());
    calcifications = microcalc::LabelCalcifications(inside, calcifications, spacing);
  }
  auto findings =
    microcalc::GroupCalcifications(calcifications, spacing, { m_LinkDistance, m_MinimumObjects, m_Marked });
  threads.Report(0.9);

  microcalc::ClearLabelMap(*this->GetOutput());
  m_Confidences.clear();
  for (microcalc::Finding & finding : findings)
  {
    if (finding.confidence >= m_MinimumConfidence || m_Marked)
    {
      m_Confidences.push_back(finding.confidence);
      [[maybe_unused]] auto * object = microcalc::AddLabelObject(*this->GetOutput(), microcalc::PixelsOf(finding));
      if constexpr (microcalc::IsLabelMapOf<TOutputImage, FindingLabelObject>)
      {
        object->GetModifiableFinding() = std::move(finding);
      }
    }
  }
  threads.Report(1);
}

template <typename TInputImage, typename TOutputImage>
void
ClusterLabelMapFilter<TInputImage, TOutputImage>::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  os << indent << "LinkDistance: " << m_LinkDistance << '\n';
  os << indent << "MinimumObjects: " << m_MinimumObjects << '\n';
  os << indent << "MinimumConfidence: " << m_MinimumConfidence << '\n';
  os << indent << "Marked: " << m_Marked << '\n';
}
} // namespace itk

#endif
