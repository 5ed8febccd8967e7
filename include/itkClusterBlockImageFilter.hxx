#ifndef itkClusterBlockImageFilter_hxx
#define itkClusterBlockImageFilter_hxx

#include "itkClusterBlockImageFilter.h"

namespace itk
{
template <typename TInputImage, typename TOutputImage>
void
ClusterBlockImageFilter<TInputImage, TOutputImage>::SetSettings(const microcalc::SegmentationSettings & settings)
{
  this->SetSliding(settings.Rule() == microcalc::ClusterRule::Sliding);
  this->SetBlockSize(settings.blockMm);
  this->SetBlockPixels(settings.blockPixels);
  this->SetMinimumObjects(settings.minObjects);
  this->SetErode(settings.Detector().needsErosion);
}

template <typename TInputImage, typename TOutputImage>
void
ClusterBlockImageFilter<TInputImage, TOutputImage>::GenerateData()
{
  microcalc::ClusterRuleSettings settings;
  settings.rule = m_Sliding ? microcalc::ClusterRule::Sliding : microcalc::ClusterRule::Block;
  settings.width = settings.height = m_BlockPixels;
  settings.minObjects = m_MinimumObjects;
  settings.erode = m_Erode;
  if (m_BlockPixels == 0)
  {
    const microcalc::Spacing spacing = this->GetSpacingMm();
    settings.width = std::max(1.0, std::nearbyint(m_BlockSize / spacing.x));
    settings.height = std::max(1.0, std::nearbyint(m_BlockSize / spacing.y));
  }
  const microcalc::Threads              threads = microcalc::ThreadsOf(*this);
  std::vector<microcalc::Calcification> known;
  if constexpr (microcalc::IsLabelMapOf<TInputImage, CalcificationLabelObject>)
  {
    known = microcalc::CalcificationsOf(*this->GetInput(),
                                        { this->GetInput()->GetSpacing()[0], this->GetInput()->GetSpacing()[1] });
  }
  const microcalc::RunLengthMask candidates =
    known.empty() ? microcalc::RunsOf(*this->GetInput(), threads.Part(0, 0.3)) : microcalc::PixelsOf(known);
  this->WriteForeground(
    microcalc::ApplyClusterRule(candidates, this->GetMaskedPixels(), settings, threads.Part(0.3, 0.9)), known);
}

template <typename TInputImage, typename TOutputImage>
void
ClusterBlockImageFilter<TInputImage, TOutputImage>::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  os << indent << "Sliding: " << m_Sliding << '\n';
  os << indent << "BlockSize: " << m_BlockSize << '\n';
  os << indent << "BlockPixels: " << m_BlockPixels << '\n';
  os << indent << "MinimumObjects: " << m_MinimumObjects << '\n';
  os << indent << "Erode: " << m_Erode << '\n';
}
} // namespace itk

#endif
