#ifndef itkClusterFeatureCalculator_hxx
#define itkClusterFeatureCalculator_hxx

#include "itkClusterFeatureCalculator.h"

namespace itk
{
template <typename TLabelMap, typename TImage>
void
ClusterFeatureCalculator<TLabelMap, TImage>::Compute()
{
  m_Features.clear();
  if (!m_LabelMap || !m_Image)
  {
    itkExceptionMacro(<< "Set both the LabelMap and the Image.");
  }
  if (m_LabelMap->GetLargestPossibleRegion() != m_Image->GetLargestPossibleRegion())
  {
    itkExceptionMacro(<< "The label map has size " << m_LabelMap->GetLargestPossibleRegion().GetSize()
                      << " and the image " << m_Image->GetLargestPossibleRegion().GetSize()
                      << ". They must be updated, and share one region.");
  }
  microcalc::RequireOneSlice(*m_Image, this->GetNameOfClass());
  const microcalc::Spacing     spacing = microcalc::SpacingMm(*m_Image, this->GetNameOfClass());
  const microcalc::Threads     threads(m_NumberOfWorkUnits);
  const microcalc::FloatPixels pixels(*m_Image, threads);

  const auto                       findings = m_LabelMap->GetLabelObjects();
  std::vector<std::vector<double>> features(findings.size());
  threads.For(findings.size(), [&](std::size_t index) {
    const microcalc::RunLengthMask shape = microcalc::RunsOfLabelObject(*findings[index], *m_LabelMap);
    features[index] = microcalc::MeasureFeatures(pixels, spacing, shape, this->GetFeatureSet());
  });
  for (std::size_t index = 0; index < findings.size(); ++index)
  {
    m_Features[findings[index]->GetLabel()] = std::move(features[index]);
  }
}

template <typename TLabelMap, typename TImage>
std::vector<std::string>
ClusterFeatureCalculator<TLabelMap, TImage>::GetFeatureNames() const
{
  return microcalc::FeatureNames(this->GetFeatureSet());
}

template <typename TLabelMap, typename TImage>
double
ClusterFeatureCalculator<TLabelMap, TImage>::GetFeature(LabelType label, const std::string & name) const
{
  const std::vector<double> & values = this->GetFeatures(label);
  const std::size_t           index = microcalc::FindFeature(name).value_or(values.size());
  if (index >= values.size())
  {
    itkExceptionMacro(<< "No feature named '" << name << "' was computed. GetFeatureNames() lists those that are.");
  }
  return values[index];
}

template <typename TLabelMap, typename TImage>
const std::vector<double> &
ClusterFeatureCalculator<TLabelMap, TImage>::GetFeatures(LabelType label) const
{
  const auto found = m_Features.find(label);
  if (found == m_Features.end())
  {
    itkExceptionMacro(<< "Label " << +label << " was not in the label map at the last Compute().");
  }
  return found->second;
}

template <typename TLabelMap, typename TImage>
void
ClusterFeatureCalculator<TLabelMap, TImage>::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  os << indent << "LabelMap: " << m_LabelMap.GetPointer() << '\n';
  os << indent << "Image: " << m_Image.GetPointer() << '\n';
  os << indent << "PaperFeaturesOnly: " << m_PaperFeaturesOnly << '\n';
  os << indent << "NumberOfWorkUnits: " << m_NumberOfWorkUnits << '\n';
  os << indent << "Findings: " << m_Features.size() << '\n';
}
} // namespace itk

#endif
