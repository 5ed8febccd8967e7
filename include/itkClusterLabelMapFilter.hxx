#ifndef itkClusterLabelMapFilter_hxx
#define itkClusterLabelMapFilter_hxx

#include "itkClusterLabelMapFilter.h"

namespace itk
{
template <typename TInputImage, typename TOutputImage>

ClusterLabelMapFilter<TInputImage, TOutputImage>::ClusterLabelMapFilter()
{
  this->AddOptionalInputName("Spots");
}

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
microcalc::Detection
ClusterLabelMapFilter<TInputImage, TOutputImage>::GetDetection(const microcalc::Threads & threads) const
{
  const TInputImage &  input = *this->GetInput();
  microcalc::Detection detection{ microcalc::ShapeOf(input, threads), {} };
  if (this->GetMaskImage())
  {
    detection.calcifications = microcalc::ObjectsCentredIn(detection.calcifications, this->GetMaskedPixels());
  }
  const SpotsType * spots = this->GetSpots();
  const auto        start = input.GetLargestPossibleRegion().GetIndex();
  for (SizeValueType id = 0; spots != nullptr && id < spots->GetNumberOfPoints(); ++id)
  {
    typename TInputImage::IndexType index;
    float                           probability = 1;
    spots->GetPointData(id, &probability);
    if (input.TransformPhysicalPointToIndex(spots->GetPoint(id), index))
    {
      detection.spots.push_back(
        { static_cast<int>(index[0] - start[0]), static_cast<int>(index[1] - start[1]), probability });
    }
  }
  return detection;
}

template <typename TInputImage, typename TOutputImage>
void
ClusterLabelMapFilter<TInputImage, TOutputImage>::GenerateData()
{
  const microcalc::Threads threads = microcalc::ThreadsOf(*this);
  const auto               clusters = microcalc::GroupCalcifications(
    this->GetDetection(threads.Part(0, 0.5)), this->GetSpacingMm(), { m_LinkDistance, m_MinimumObjects, m_Marked });
  threads.Report(0.9);

  TOutputImage & output = *this->GetOutput();
  output.SetBufferedRegion(output.GetLargestPossibleRegion());
  output.ClearLabels();
  output.SetBackgroundValue(0);
  m_Confidences.clear();
  for (const microcalc::Cluster & cluster : clusters)
  {
    if (cluster.confidence < m_MinimumConfidence && !m_Marked)
    {
      break;
    }
    if (m_Confidences.size() >= static_cast<std::size_t>(NumericTraits<LabelType>::max()))
    {
      itkExceptionMacro(<< "There are more findings than the label type can number. Use a wider one.");
    }
    m_Confidences.push_back(cluster.confidence);
    const auto finding = TOutputImage::LabelObjectType::New();
    finding->SetLabel(static_cast<LabelType>(m_Confidences.size()));
    for (const microcalc::Run & run : cluster.calcifications)
    {
      finding->AddLine(microcalc::IndexOf(output, run.begin, run.y), run.end - run.begin);
    }
    output.AddLabelObject(finding);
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
