#include "microcalc/Analysis.h"

#include "analysis/Lexicon.h"
#include "analysis/Scoring.h"
#include "io/Content.h"
#include "itkClusterLabelMapFilter.h"
#include "itkMicrocalcificationSegmentationImageFilter.h"
#include "microcalc/Features.h"
#include "microcalc/Masks.h"
#include "microcalc/Reading.h"
#include "support/Text.h"

namespace microcalc
{
namespace
{
using FindingMap = itk::LabelMap<itk::LabelObject<std::uint32_t, Image::ImageDimension>>;

Shape
ShapeOnGridOf(const Image & image, const Mask & mask, const std::string & name)
{
  if (mask.GetLargestPossibleRegion() != image.GetLargestPossibleRegion())
  {
    throw Error(name + " does not have the image's size and start. Resample it onto the image's grid.");
  }
  return ShapeOf(mask);
}

/** An image without its frame, so that a border changes no result. */
class Unframed
{
public:
  explicit Unframed(const Image & whole)
    : m_Box(WithinFrame(ViewOf(whole)))
    , image(&whole)
  {
    if (m_Box.Width() < BoundsOf(whole).Width() || m_Box.Height() < BoundsOf(whole).Height())
    {
      const auto part = Image::New();
      part->SetRegions(Image::SizeType{ { itk::SizeValueType(m_Box.Width()), itk::SizeValueType(m_Box.Height()), 1 } });
      part->SetSpacing(whole.GetSpacing());
      AllocatePixels(*part);
      for (int y = 0; y < m_Box.Height(); ++y)
      {
        std::copy_n(ViewOf(whole).Crop(m_Box).Row(y), m_Box.Width(), ViewOf(*part).Row(y));
      }
      image = part;
    }
  }

  Shape
  FromWhole(const Shape & shape) const
  {
    return Shifted(Clipped(shape, m_Box), -m_Box.left, -m_Box.top);
  }

  Shape
  ToWhole(Shape shape) const
  {
    return Shifted(std::move(shape), m_Box.left, m_Box.top);
  }

private:
  Box m_Box;

public:
  Image::ConstPointer image;
};

struct Outlines
{
  Breast               breast;
  Shape                all;
  std::vector<Cluster> clusters;
};

Breast
BreastOf(const Image & image, const AnalysisOptions & options)
{
  return FindBreast(ViewOf(image), SpacingMm(image, "Analyze"), DefaultSkinMarginMm, Threads(options.threads));
}

Outlines
TakeOutlines(const Image &                image,
             const std::vector<Shape> &   segments,
             const std::optional<Shape> & roi,
             const AnalysisOptions &      options)
{
  Outlines outlines{ BreastOf(image, options), Normalized(Concatenated(segments)), {} };
  for (const Shape & segment : segments)
  {
    if (Shape inside = roi ? Intersection(segment, *roi) : segment; !inside.empty())
    {
      GroupingSettings settings;
      settings.marked = true;
      outlines.clusters.push_back(
        GroupCalcifications({ std::move(inside), {} }, PixelSpacing(image), settings).front());
    }
  }
  outlines.clusters.resize(std::max<std::size_t>(1, outlines.clusters.size()));
  return outlines;
}

Outlines
DetectOutlines(const Image & image, const std::optional<Shape> & roi, const AnalysisOptions & options)
{
  const bool paper = options.segmentation.method == Method::Paper;
  if (paper && !roi)
  {
    throw Error("the paper's method marks something in any tissue, so it cannot search. Give an ROI, or use the "
                "adaptive method.");
  }
  const auto segmentation = itk::MicrocalcificationSegmentationImageFilter<Image, Mask>::New();
  const auto grouping = itk::ClusterLabelMapFilter<Mask, FindingMap>::New();
  segmentation->SetInput(&image);
  segmentation->SetSettings(options.segmentation);
  segmentation->SetNumberOfWorkUnits(options.threads);
  if (paper)
  {
    segmentation->SetMaskImage(MaskOf(Filled(BoundingBox(*roi)), image));
  }
  else if (roi)
  {
    // The whole breast is searched all the same, so that what is found does not depend on how the ROI is drawn.
    segmentation->SetMinimumObjects(1);
    grouping->SetMaskImage(MaskOf(*roi, image));
  }
  segmentation->Update();
  grouping->SetInput(segmentation->GetOutput());
  grouping->SetSpots(segmentation->GetSpots());
  grouping->SetMarked(roi.has_value());
  grouping->SetMinimumObjects(options.segmentation.minObjects);
  grouping->SetMinimumConfidence(0);
  grouping->Update();

  Outlines outlines{ paper ? BreastOf(image, options) : segmentation->GetBreast(),
                     roi ? ShapeOf(*segmentation->GetOutput()) : Shape(),
                     {} };
  for (const auto & object : grouping->GetOutput()->GetLabelObjects())
  {
    outlines.clusters.push_back({ ShapeOfLabelObject(*object, image), grouping->GetConfidence(object->GetLabel()) });
  }
  return outlines;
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

std::string
DescribeWhatIsLeftOut(const Breast & breast)
{
  std::string text =
    breast.visible.empty() ? "No breast could be told from the background, so pictures show nothing." : "";
  for (const auto & [areaMm2, why] : { std::pair(breast.implantMm2, " cm2 was taken for an implant"),
                                       std::pair(breast.textMm2, " cm2 lies under burnt-in text"),
                                       std::pair(breast.detachedMm2, " cm2 of tissue lies apart from the breast") })
  {
    AddSentence(text, areaMm2 >= 5 ? FormatFixed(areaMm2 / 100, 1) + why + ", and was not searched." : "");
  }
  return text;
}

Analysis
AnalyzeImage(const Image & whole, const AnalysisOptions & options)
{
  const Spacing spacing = SpacingMm(whole, "Analyze");
  const Shape   region = options.roi ? ShapeOnGridOf(whole, *options.roi, "the ROI") : Filled(BoundsOf(whole));
  if (region.empty())
  {
    throw Error("the ROI holds no pixel. Mark the finding with non-zero pixels.");
  }
  std::vector<Shape> segments = options.segments;
  if (options.calcifications)
  {
    segments.push_back(ShapeOnGridOf(whole, *options.calcifications, "the mask of calcifications"));
  }
  RequireContinuousTone(whole);

  const Unframed unframed(whole);
  const Image &  image = *unframed.image;
  const auto     roi = options.roi ? std::optional(unframed.FromWhole(region)) : std::nullopt;
  const bool     marked = roi || !segments.empty();
  std::transform(
    segments.begin(), segments.end(), segments.begin(), [&](const Shape & one) { return unframed.FromWhole(one); });
  // An ROI that lies on the frame alone holds nothing.
  const bool detect = segments.empty() && !(roi && roi->empty());
  Outlines   outlines = detect ? DetectOutlines(image, roi, options) : TakeOutlines(image, segments, roi, options);
  if (outlines.breast.isDocument)
  {
    throw NotAMammogram("is a page of text, and so no mammogram.");
  }

  Analysis analysis;
  analysis.outlines = segments.empty() ? NameOf(options.segmentation.method) : UserOutlines;
  analysis.message = segments.empty() ? DescribeWhatIsLeftOut(outlines.breast) : "";
  analysis.breast = unframed.ToWhole(std::move(outlines.breast.searched));
  analysis.visible = unframed.ToWhole(std::move(outlines.breast.visible));
  const Shape all = unframed.ToWhole(std::move(outlines.all));
  analysis.patch = roi ? Clipped(all, BoundingBox(region)) : Shape();
  analysis.marked = marked ? std::optional(BoundingBox(roi || all.empty() ? region : all)) : std::nullopt;

  std::vector<Cluster> & clusters = outlines.clusters;
  const auto             others = std::find_if(clusters.begin(), clusters.end(), [&](const Cluster & cluster) {
    return !marked && cluster.confidence < options.minConfidence;
  });
  analysis.findings.resize(others - clusters.begin());
  Threads(options.threads).For(analysis.findings.size(), [&](std::size_t index) {
    Finding & finding = analysis.findings[index] =
      Locate(unframed.ToWhole(clusters[index].calcifications), spacing, region);
    finding.confidence = clusters[index].confidence;
    finding.features = MeasureFeatures(ViewOf(image), spacing, clusters[index].calcifications);
    PutInWords(finding);
  });
  if (marked && analysis.findings.front().calcifications.empty())
  {
    AddSentence(analysis.message,
                Intersection(region, analysis.visible).empty()
                  ? "The ROI lies outside the breast, so it has no score: check its coordinates."
                  : "No calcification was found in the marked region, so it has no score.");
  }
  else if (options.score)
  {
    Score(analysis, { others, clusters.end() }, image, options);
  }
  return analysis;
}
} // namespace

Analysis
Analyze(const Mammogram & mammogram, const AnalysisOptions & options)
try
{
  Analysis    analysis = AnalyzeImage(*mammogram.image, options);
  std::string message = mammogram.note;
  AddSentence(message, analysis.message);
  analysis.message = std::move(message);
  return analysis;
}
catch (const itk::ExceptionObject & error)
{
  throw Error(error.GetDescription());
}

Analysis
Analyze(const Image & image, const AnalysisOptions & options)
try
{
  RequireOneSlice(image, "Analyze");
  Mammogram mammogram = AsMammogram(image);
  SettlePolarity(mammogram, options.polarity);
  return Analyze(mammogram, options);
}
catch (const itk::ExceptionObject & error)
{
  throw Error(error.GetDescription());
}
} // namespace microcalc
