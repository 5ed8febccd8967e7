#include "analysis/Pipeline.h"

#include "itkClusterFeatureLabelMapFilter.h"
#include "itkClusterLabelMapFilter.h"
#include "itkFindingContextLabelMapFilter.h"
#include "itkMalignancyLabelMapFilter.h"
#include "itkMicrocalcificationSegmentationImageFilter.h"
#include "microcalc/Error.h"
#include "microcalc/Masks.h"
#include "microcalc/Model.h"

namespace microcalc
{
namespace
{
using FindingMap = itk::FindingLabelMap<Image::ImageDimension>;

template <typename TLabelMap>
typename TLabelMap::Pointer
NewLabelMap(const Image & like)
{
  const auto map = TLabelMap::New();
  map->CopyInformation(&like);
  map->SetRegions(like.GetLargestPossibleRegion());
  return map;
}

FindingMap::Pointer
MapOfFindings(const Image & image, std::vector<Finding> findings)
{
  auto map = NewLabelMap<FindingMap>(image);
  for (Finding & finding : findings)
  {
    auto * object = AddLabelObject(*map, PixelsOf(finding));
    object->GetModifiableFinding() = std::move(finding);
  }
  return map;
}

std::vector<Finding>
FindingsOf(itk::ImageSource<FindingMap> & filter)
{
  filter.Update();
  std::vector<Finding> findings;
  for (const auto & object : filter.GetOutput()->GetLabelObjects())
  {
    findings.push_back(std::move(object->GetModifiableFinding()));
  }
  return findings;
}

} // namespace

template <typename TFilter>
typename TFilter::Pointer
Pipeline::Stage(const typename TFilter::InputImageType * input) const
{
  auto filter = TFilter::New();
  filter->SetInput(input);
  filter->SetNumberOfWorkUnits(m_Options.threads);
  return filter;
}

CalcificationMap::Pointer
Pipeline::Detect(const std::optional<RunLengthMask> & roi)
{
  const bool searches = m_Options.segmentation.Detector().searches;
  if (!searches && !roi)
  {
    throw Error("the paper's method marks something in any tissue, so it cannot search. Give an ROI, or use the "
                "adaptive method.");
  }
  const auto segmentation = Stage<itk::MicrocalcificationSegmentationImageFilter<Image, CalcificationMap>>(&m_Image);
  segmentation->SetSettings(m_Options.segmentation);
  if (!searches)
  {
    segmentation->SetMaskImage(MaskOf(Filled(BoundingBox(*roi)), m_Image));
  }
  else if (roi)
  {
    // The whole breast is searched all the same, so that what is found does not depend on how the ROI is drawn.
    segmentation->SetMinimumObjects(1);
  }
  segmentation->Update();
  m_Breast = searches ? std::optional(segmentation->GetBreastMaskFilter()->GetBreast()) : std::nullopt;
  return segmentation->GetOutput();
}

CalcificationMap::Pointer
Pipeline::DetectWithDefaults()
{
  AnalysisOptions defaults;
  defaults.threads = m_Options.threads;
  Pipeline usual(m_Image, defaults);
  auto     calcifications = usual.Detect(std::nullopt);
  m_Breast = usual.TakeBreast();
  return calcifications;
}

CalcificationMap::Pointer
Pipeline::Threshold(const Image & probabilities) const
{
  const auto labelling = Stage<itk::CalcificationLabelMapFilter<Image>>(&probabilities);
  labelling->Update();
  return labelling->GetOutput();
}

std::vector<Finding>
Pipeline::Group(const CalcificationMap * calcifications, bool marked, const Mask * within) const
{
  const auto grouping = Stage<itk::ClusterLabelMapFilter<CalcificationMap>>(calcifications);
  grouping->SetMaskImage(within);
  grouping->SetMarked(marked);
  grouping->SetMinimumObjects(m_Options.segmentation.minObjects);
  grouping->SetMinimumConfidence(0);
  std::vector<Finding> findings = FindingsOf(*grouping);
  for (Finding & finding : findings)
  {
    finding.confidence = m_Options.model ? m_Options.model->Confidence(finding.confidence) : finding.confidence;
  }
  return findings;
}

CalcificationMap::Pointer
Pipeline::MapOf(std::vector<Calcification> calcifications) const
{
  auto map = NewLabelMap<CalcificationMap>(m_Image);
  FillLabelMap(*map, std::move(calcifications));
  return map;
}

void
Pipeline::Place(std::vector<Finding> &         findings,
                const CalcificationMap *       calcifications,
                const std::optional<Anatomy> & anatomy) const
{
  const auto context =
    Stage<itk::FindingContextLabelMapFilter<FindingMap, Image>>(MapOfFindings(m_Image, std::move(findings)));
  context->SetFeatureImage(&m_Image);
  context->SetCalcifications(calcifications);
  context->SetAnatomy(anatomy);
  findings = FindingsOf(*context);
}

std::string
Pipeline::Describe(std::vector<Finding> & findings, bool score) const
{
  const auto features =
    Stage<itk::ClusterFeatureLabelMapFilter<FindingMap, Image>>(MapOfFindings(m_Image, std::move(findings)));
  features->SetFeatureImage(&m_Image);
  const auto scoring = Stage<itk::MalignancyLabelMapFilter<FindingMap>>(features->GetOutput());
  scoring->SetModel(m_Options.model);
  findings = score ? FindingsOf(*scoring) : FindingsOf(*features);
  return scoring->GetMessage();
}

Breast
Pipeline::TakeBreast()
{
  return m_Breast ? std::move(*m_Breast)
                  : FindBreast(ViewOf(m_Image), PixelSpacing(m_Image), DefaultSkinMarginMm, Threads(m_Options.threads));
}
} // namespace microcalc
