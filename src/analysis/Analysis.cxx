#include "microcalc/Analysis.h"

#include "analysis/Lexicon.h"
#include "itkClusterFeatureCalculator.h"
#include "itkClusterLabelMapFilter.h"
#include "itkMicrocalcificationSegmentationImageFilter.h"
#include "microcalc/Error.h"
#include "microcalc/Model.h"
#include "microcalc/Table.h"
#include "support/Text.h"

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

void
RequireGridOf(const Image & image, const Mask * mask, const std::string & name)
{
  if (mask != nullptr && mask->GetLargestPossibleRegion() != image.GetLargestPossibleRegion())
  {
    throw Error(name + " does not have the image's size and start. Resample it onto the image's grid.");
  }
}

/** Gives the grouping its calcifications, and returns the breast. */
Shape
Segment(const Image & image, const Shape & region, const AnalysisOptions & options, GroupingFilter & grouping)
{
  const auto findBreast = [&] {
    return FindBreast(ViewOf(image), SpacingMm(image, "Analyze"), DefaultSkinMarginMm, Threads(options.threads));
  };
  if (options.calcifications)
  {
    grouping.SetInput(MaskOf(Intersection(ShapeOf(*options.calcifications), region), image));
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
    segmentation->SetMaskImage(MaskOf(Filled(BoundingBox(region)), image));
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

std::vector<double>
InputsOf(const Model & model, const std::vector<double> & features)
{
  std::vector<double> values;
  for (const std::string & name : model.Features())
  {
    values.push_back(features.at(FindFeature(FoldName(name)).value()));
  }
  return values;
}

void
Remark(Analysis & analysis, const std::string & sentence)
{
  analysis.message += (analysis.message.empty() || sentence.empty() ? "" : " ") + sentence;
}

/** The candidates that are not reported are given back as `others`. */
Analysis
FindAndDescribe(const Image & image, const AnalysisOptions & options, std::vector<Cluster> & others)
{
  RequireGridOf(image, options.roi, "the ROI");
  RequireGridOf(image, options.calcifications, "the mask of calcifications");
  const Spacing spacing = SpacingMm(image, "Analyze");
  const Shape   region = options.roi ? ShapeOf(*options.roi) : Filled(BoundsOf(image));
  if (region.empty())
  {
    throw Error("the ROI holds no pixel. Mark the finding with non-zero pixels.");
  }
  const auto grouping = GroupingFilter::New();
  grouping->SetMarked(IsMarked(options));
  grouping->SetMinimumObjects(options.segmentation.minObjects);
  grouping->SetMinimumConfidence(0);

  Analysis analysis;
  analysis.breast = Segment(image, region, options, *grouping);
  grouping->Update();
  if (options.roi)
  {
    analysis.patch =
      Clipped(ShapeOf(options.calcifications ? *options.calcifications : *grouping->GetInput()), BoundingBox(region));
  }

  FindingMap & map = *grouping->GetOutput();
  for (const auto & object : map.GetLabelObjects())
  {
    const Cluster cluster{ ShapeOfLabelObject(*object, image), grouping->GetConfidence(object->GetLabel()) };
    if (IsMarked(options) || cluster.confidence >= options.minConfidence)
    {
      analysis.findings.emplace_back(Locate(cluster.calcifications, spacing, region)).confidence = cluster.confidence;
    }
    else
    {
      others.push_back(cluster);
      map.RemoveLabelObject(object);
    }
  }

  const auto calculator = itk::ClusterFeatureCalculator<FindingMap, Image>::New();
  calculator->SetLabelMap(&map);
  calculator->SetImage(&image);
  calculator->SetNumberOfWorkUnits(options.threads);
  calculator->Compute();
  for (std::size_t index = 0; index < analysis.findings.size(); ++index)
  {
    analysis.findings[index].features = calculator->GetFeatures(index + 1);
    PutInWords(analysis.findings[index]);
  }
  if (IsMarked(options) && analysis.findings.front().calcifications.empty())
  {
    Remark(analysis,
           Intersection(region, analysis.breast).empty() ? "The ROI lies outside the breast: check its coordinates."
                                                         : "No calcification was found in the marked region.");
  }
  return analysis;
}

void
Score(Analysis & analysis, const std::vector<Cluster> & others, const Image & image, const AnalysisOptions & options)
{
  const auto        model = options.model ? options.model : EmbeddedModel();
  const Spacing     spacing = SpacingMm(image, "Analyze");
  const std::string obstacle = WhyNotScored(*model, options.segmentation, spacing);
  if (!obstacle.empty())
  {
    Remark(analysis, obstacle);
    return;
  }
  Threads(options.threads).For(analysis.findings.size(), [&](std::size_t index) {
    Finding &                 finding = analysis.findings[index];
    const std::vector<double> inputs = InputsOf(*model, finding.features);
    finding.malignancy = model->Predict(inputs);
    finding.reasons = model->Explain(inputs, ReasonsGiven);
  });

  // The model has seen only true clusters, so its score holds to the extent that this is one.
  double suspicion = 0;
  for (const Finding & finding : analysis.findings)
  {
    suspicion = std::max(suspicion, *finding.malignancy * (IsMarked(options) ? 1 : finding.confidence));
  }
  for (const Cluster & other : others)
  {
    // One that could not raise it even if surely malignant need not be measured.
    if (other.confidence > suspicion)
    {
      const std::vector<double> features = MeasureFeatures(ViewOf(image), spacing, other.calcifications);
      suspicion = std::max(suspicion, other.confidence * model->Predict(InputsOf(*model, features)));
    }
  }
  analysis.suspicion = suspicion;
}
} // namespace

Analysis
Analyze(const Image & image, const AnalysisOptions & options)
try
{
  std::vector<Cluster> others;
  Analysis             analysis = FindAndDescribe(image, options, others);
  if (options.score)
  {
    Score(analysis, others, image, options);
  }
  return analysis;
}
catch (const itk::ExceptionObject & error)
{
  throw Error(error.GetDescription());
}
} // namespace microcalc
