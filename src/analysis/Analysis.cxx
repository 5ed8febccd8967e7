#include "microcalc/Analysis.h"

#include "itkClusterFeatureCalculator.h"
#include "itkClusterLabelMapFilter.h"
#include "itkMicrocalcificationSegmentationImageFilter.h"
#include "microcalc/Error.h"
#include "microcalc/Model.h"
#include "microcalc/Table.h"
#include "table/Text.h"

namespace microcalc
{
namespace
{
using FindingMap = itk::LabelMap<itk::LabelObject<std::uint32_t, Image::ImageDimension>>;
using GroupingFilter = itk::ClusterLabelMapFilter<Mask, FindingMap>;

constexpr std::size_t ReasonsGiven = 3;

bool
IsMarked(const AnalysisOptions & options)
{
  return options.roi || options.calcifications;
}

/** Gives the grouping its calcifications, and returns the breast. */
Shape
Segment(const Image & image, const AnalysisOptions & options, GroupingFilter & grouping)
{
  const auto findBreast = [&] {
    return FindBreast(ViewOf(image), SpacingMm(image, "Analyze"), DefaultSkinMarginMm, Threads(options.threads));
  };
  if (options.calcifications)
  {
    grouping.SetInput(
      options.roi ? MaskOf(Intersection(ShapeOf(*options.calcifications), ShapeOf(*options.roi)), image).GetPointer()
                  : options.calcifications.GetPointer());
    return findBreast();
  }

  const bool paper = options.segmentation.method == Method::Paper;
  if (paper && !options.roi)
  {
    throw Error("the paper's method marks something in any tissue, so it cannot search. Give an ROI, or use the "
                "adaptive method.");
  }
  const auto segmentation = itk::MicrocalcificationSegmentationImageFilter<Image, Mask>::New();
  segmentation->SetInput(&image);
  segmentation->SetSettings(options.segmentation);
  segmentation->SetNumberOfWorkUnits(options.threads);
  if (paper)
  {
    segmentation->SetMaskImage(MaskOf(Filled(BoundingBox(ShapeOf(*options.roi))), image));
  }
  else if (options.roi)
  {
    // The whole breast is searched all the same, so that what is found does not depend on how the ROI is drawn.
    segmentation->SetMinimumObjects(1);
    grouping.SetMaskImage(options.roi);
  }
  segmentation->Update();
  grouping.SetInput(segmentation->GetOutput());
  grouping.SetSpots(segmentation->GetSpots());
  return paper ? findBreast() : segmentation->GetSearchedRegion();
}

/** A finding with no calcifications takes the place of the region. */
Finding
Locate(const Shape & shape, Spacing spacing, const Shape & region)
{
  Finding finding;
  for (Shape & object : Objects(shape))
  {
    const Point centre = Centroid(object);
    finding.calcifications.push_back(
      { centre, static_cast<double>(Area(object)) * spacing.x * spacing.y, std::move(object) });
    finding.centre = { finding.centre.x + centre.x, finding.centre.y + centre.y };
  }
  const auto count = static_cast<double>(finding.calcifications.size());
  finding.centre = shape.empty() ? Centroid(region) : Point{ finding.centre.x / count, finding.centre.y / count };
  const Box box = BoundingBox(shape.empty() ? region : shape);
  finding.xMin = box.left;
  finding.yMin = box.top;
  finding.xMax = box.right - 1;
  finding.yMax = box.bottom - 1;
  return finding;
}

/** Empty if the model applies. */
std::string
WhyNotScored(const Model & model, const SegmentationSettings & settings, Spacing spacing)
{
  if (const SegmentationSettings fitted = SettingsOf(model);
      DescribeMeasurement(fitted) != DescribeMeasurement(settings))
  {
    const bool methodDiffers = fitted.method != settings.method;
    return "Not scored: the model was fitted with " +
           (methodDiffers ? std::string("the ") + NameOf(fitted.method) + " method" : model.Measurement()) +
           ". Use that, or give a --model that was fitted with these settings.";
  }
  constexpr double rounding = 1e-6;
  const auto       range = model.PixelRangeMm();
  for (const double size : { spacing.x, spacing.y })
  {
    if (range && (size < (*range)[0] - rounding || size > (*range)[1] + rounding))
    {
      return "Not scored: the pixel size is " + FormatFixed(size, 3) + " mm, and the model holds from " +
             FormatFixed((*range)[0], 3) + " to " + FormatFixed((*range)[1], 3) + " mm.";
    }
  }
  return {};
}

void
Score(Analysis & analysis, const Model & model, bool marked, double minConfidence)
{
  const std::vector<std::string> names = FeatureNames();
  std::vector<std::size_t>       columns;
  for (const std::string & feature : model.Features())
  {
    columns.push_back(std::find(names.begin(), names.end(), FoldName(feature)) - names.begin());
  }
  analysis.suspicion = 0;
  for (Finding & finding : analysis.findings)
  {
    std::vector<double> values(columns.size());
    std::transform(columns.begin(), columns.end(), values.begin(), [&](std::size_t i) { return finding.features[i]; });
    finding.malignancy = model.Predict(values);
    if (marked || finding.confidence >= minConfidence)
    {
      finding.reasons = model.Explain(values, ReasonsGiven);
    }
    // The model has seen only true clusters, so its score holds to the extent that this is one.
    analysis.suspicion = std::max(*analysis.suspicion, *finding.malignancy * (marked ? 1 : finding.confidence));
  }
}

void
Remark(Analysis & analysis, const std::string & sentence)
{
  analysis.message += (analysis.message.empty() || sentence.empty() ? "" : " ") + sentence;
}

Analysis
FindAndDescribe(const Image & image, const AnalysisOptions & options)
{
  const Spacing spacing = SpacingMm(image, "Analyze");
  const auto    grouping = GroupingFilter::New();
  grouping->SetMarked(IsMarked(options));
  grouping->SetMinimumObjects(options.segmentation.minObjects);
  // Suspicion takes in every candidate.
  grouping->SetMinimumConfidence(options.score ? 0 : options.minConfidence);

  Analysis analysis;
  analysis.breast = Segment(image, options, *grouping);
  grouping->Update();

  const auto calculator = itk::ClusterFeatureCalculator<FindingMap, Image>::New();
  calculator->SetLabelMap(grouping->GetOutput());
  calculator->SetImage(&image);
  calculator->SetNumberOfWorkUnits(options.threads);
  calculator->Compute();

  const Shape region = options.roi ? ShapeOf(*options.roi) : Filled(BoundsOf(image));
  if (region.empty())
  {
    throw Error("the ROI holds no pixel. Mark the finding with non-zero pixels.");
  }
  for (const auto & object : grouping->GetOutput()->GetLabelObjects())
  {
    Finding & finding = analysis.findings.emplace_back(Locate(ShapeOfLabelObject(*object, image), spacing, region));
    finding.confidence = grouping->GetConfidence(object->GetLabel());
    finding.features = calculator->GetFeatures(object->GetLabel());
  }
  if (IsMarked(options) && analysis.findings.front().calcifications.empty())
  {
    Remark(analysis,
           Intersection(region, analysis.breast).empty() ? "The ROI lies outside the breast: check its coordinates."
                                                         : "No calcification was found in the marked region.");
  }
  return analysis;
}
} // namespace

Analysis
Analyze(const Image & image, const AnalysisOptions & options)
{
  Analysis analysis;
  try
  {
    analysis = FindAndDescribe(image, options);
  }
  catch (const itk::ExceptionObject & error)
  {
    throw Error(error.GetDescription());
  }

  if (options.score)
  {
    const auto        model = options.model ? options.model : EmbeddedModel();
    const std::string obstacle = WhyNotScored(*model, options.segmentation, SpacingMm(image, "Analyze"));
    Remark(analysis, obstacle);
    if (obstacle.empty())
    {
      Score(analysis, *model, IsMarked(options), options.minConfidence);
    }
  }
  while (!IsMarked(options) && !analysis.findings.empty() &&
         analysis.findings.back().confidence < options.minConfidence)
  {
    analysis.findings.pop_back();
  }
  return analysis;
}
} // namespace microcalc
