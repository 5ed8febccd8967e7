#include "microcalc/Analysis.h"

#include "io/Candidates.h"
#include "io/Content.h"
#include "io/StageStamp.h"
#include "itkClusterFeatureLabelMapFilter.h"
#include "itkClusterLabelMapFilter.h"
#include "itkMalignancyLabelMapFilter.h"
#include "itkMetaDataObject.h"
#include "itkMicrocalcificationSegmentationImageFilter.h"
#include "microcalc/Masks.h"
#include "microcalc/Model.h"
#include "microcalc/Reading.h"
#include "support/Text.h"

namespace microcalc
{
namespace
{
using CalcificationMap = itk::CalcificationLabelMap<Image::ImageDimension>;
using FindingMap = itk::FindingLabelMap<Image::ImageDimension>;

template <typename TImage>
const TImage &
OnGridOf(const Image & image, const TImage & mask, const std::string & name)
{
  if (mask.GetLargestPossibleRegion() != image.GetLargestPossibleRegion())
  {
    throw Error(name + " does not have the image's size and start. Resample it onto the image's grid.");
  }
  return mask;
}

/** An image without its frame, so that a border changes no result. */
class Unframed
{
public:
  explicit Unframed(const Image & whole)
    : m_Box(WithinFrame(ViewOf(whole)))
  {}

  Image::ConstPointer
  FromWhole(const Image & whole) const
  {
    if (m_Box.Width() == BoundsOf(whole).Width() && m_Box.Height() == BoundsOf(whole).Height())
    {
      return &whole;
    }
    const auto part = Image::New();
    part->SetRegions(Image::SizeType{ { itk::SizeValueType(m_Box.Width()), itk::SizeValueType(m_Box.Height()), 1 } });
    part->SetSpacing(whole.GetSpacing());
    AllocatePixels(*part);
    for (int y = 0; y < m_Box.Height(); ++y)
    {
      std::copy_n(ViewOf(whole).Crop(m_Box).Row(y), m_Box.Width(), ViewOf(*part).Row(y));
    }
    return part;
  }

  std::vector<Calcification>
  FromWhole(std::vector<Calcification> calcifications) const
  {
    for (Calcification & one : calcifications)
    {
      one.pixels = FromWhole(one.pixels);
      one.isDetected = !one.pixels.empty();
    }
    return calcifications;
  }

  std::vector<Calcification>
  ToWhole(std::vector<Calcification> calcifications) const
  {
    for (Calcification & one : calcifications)
    {
      one.pixels = ToWhole(std::move(one.pixels));
      one.centre = Centroid(one.pixels);
    }
    return calcifications;
  }

  /** A finding with no calcifications takes the place of the region. */
  Finding
  ToWhole(Finding finding, const RunLengthMask & region) const
  {
    finding.calcifications = ToWhole(std::move(finding.calcifications));
    const Finding placed = FindingOf(finding.calcifications, region);
    std::tie(finding.centre, finding.xMin, finding.yMin, finding.xMax, finding.yMax) =
      std::tie(placed.centre, placed.xMin, placed.yMin, placed.xMax, placed.yMax);
    return finding;
  }

  RunLengthMask
  FromWhole(const RunLengthMask & shape) const
  {
    return Shifted(Clipped(shape, m_Box), -m_Box.left, -m_Box.top);
  }

  RunLengthMask
  ToWhole(RunLengthMask shape) const
  {
    return Shifted(std::move(shape), m_Box.left, m_Box.top);
  }

private:
  Box m_Box;
};

template <typename TLabelMap>
typename TLabelMap::Pointer
NewLabelMap(const Image & like)
{
  const auto map = TLabelMap::New();
  map->CopyInformation(&like);
  map->SetRegions(like.GetLargestPossibleRegion());
  return map;
}

CalcificationMap::Pointer
MapOf(const Image & image, std::vector<Calcification> calcifications)
{
  auto map = NewLabelMap<CalcificationMap>(image);
  FillLabelMap(*map, std::move(calcifications));
  return map;
}

/** The stages, from an image with no frame to its scored findings. */
class Pipeline
{
public:
  Pipeline(const Image & image, const AnalysisOptions & options)
    : m_Image(image)
    , m_Options(options)
  {}

  CalcificationMap::Pointer
  Detect(const std::optional<RunLengthMask> & roi)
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
  Threshold(const Image & probabilities) const
  {
    const auto labelling = Stage<itk::CalcificationLabelMapFilter<Image>>(&probabilities);
    labelling->Update();
    return labelling->GetOutput();
  }

  /** Every candidate, the most confident first. */
  std::vector<Finding>
  Group(const CalcificationMap * calcifications, bool marked, const Mask * within = nullptr) const
  {
    const auto grouping = Stage<itk::ClusterLabelMapFilter<CalcificationMap>>(calcifications);
    grouping->SetMaskImage(within);
    grouping->SetMarked(marked);
    grouping->SetMinimumObjects(m_Options.segmentation.minObjects);
    grouping->SetMinimumConfidence(0);
    return FindingsOf(*grouping);
  }

  /** Adds features, and if asked, scores. Returns why there are none, if the model does not apply. */
  std::string
  Describe(std::vector<Finding> & findings, bool score) const
  {
    const auto map = NewLabelMap<FindingMap>(m_Image);
    for (Finding & finding : findings)
    {
      auto * object = AddLabelObject(*map, PixelsOf(finding));
      object->GetModifiableFinding() = std::move(finding);
    }
    const auto features = Stage<itk::ClusterFeatureLabelMapFilter<FindingMap, Image>>(map);
    features->SetFeatureImage(&m_Image);
    const auto scoring = Stage<itk::MalignancyLabelMapFilter<FindingMap>>(features->GetOutput());
    scoring->SetModel(m_Options.model);
    findings = score ? FindingsOf(*scoring) : FindingsOf(*features);
    return scoring->GetMessage();
  }

  Breast
  TakeBreast()
  {
    return m_Breast
             ? std::move(*m_Breast)
             : FindBreast(ViewOf(m_Image), PixelSpacing(m_Image), DefaultSkinMarginMm, Threads(m_Options.threads));
  }

private:
  template <typename TFilter>
  typename TFilter::Pointer
  Stage(const typename TFilter::InputImageType * input) const
  {
    auto filter = TFilter::New();
    filter->SetInput(input);
    filter->SetNumberOfWorkUnits(m_Options.threads);
    return filter;
  }

  static std::vector<Finding>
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

  const Image &           m_Image;
  const AnalysisOptions & m_Options;
  std::optional<Breast>   m_Breast;
};

/** Empty if the model was fitted with these settings. They play no part in a user's own outlines. */
std::string
DescribeOtherSettings(const Model & model, const SegmentationSettings & settings, const std::string & outlines)
{
  const SegmentationSettings fitted = SettingsOf(model);
  if (outlines == UserOutlines || DescribeMeasurement(fitted) == DescribeMeasurement(settings))
  {
    return {};
  }
  return "Not scored: the model was fitted with " +
         (fitted.method != settings.method ? std::string("the ") + NameOf(fitted.method) + " method"
                                           : model.Measurement()) +
         ". Use that, or give a --model that was fitted with these settings.";
}

/** The model has seen only true clusters, so its score holds to the extent that a candidate is one. */
double
SuspicionOf(const Analysis & analysis, const std::vector<Finding> & unreported, const Pipeline & pipeline)
{
  double suspicion = 0;
  for (const Finding & finding : analysis.findings)
  {
    suspicion = std::max(suspicion, *finding.malignancy * (analysis.marked ? 1 : finding.confidence));
  }
  for (const Finding & candidate : unreported)
  {
    // One that could not raise it even if surely malignant need not be measured.
    if (candidate.confidence > suspicion)
    {
      std::vector<Finding> one{ candidate };
      pipeline.Describe(one, true);
      suspicion = std::max(suspicion, candidate.confidence * *one.front().malignancy);
    }
  }
  return suspicion;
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

void
RemoveThoseIn(const std::vector<Finding> & findings, std::vector<Calcification> & calcifications)
{
  std::vector<RunLengthMask> parts(findings.size());
  std::transform(findings.begin(), findings.end(), parts.begin(), [](const Finding & one) { return PixelsOf(one); });
  const RunLengthMask taken = Normalized(Concatenated(parts));
  const auto isTaken = [&](const Calcification & one) { return Contains(taken, one.pixels[0].begin, one.pixels[0].y); };
  calcifications.erase(std::remove_if(calcifications.begin(), calcifications.end(), isTaken), calcifications.end());
}

Analysis
AnalyzeImage(const Image & whole, const AnalysisOptions & options)
{
  const Spacing       spacing = SpacingMm(whole, "Analyze");
  const RunLengthMask region = options.roi ? RunsOf(OnGridOf(whole, *options.roi, "the ROI")) : Filled(BoundsOf(whole));
  if (region.empty())
  {
    throw Error("the ROI holds no pixel. Mark the finding with non-zero pixels.");
  }
  std::vector<RunLengthMask> segments = options.segments;
  if (options.calcifications)
  {
    segments.push_back(RunsOf(OnGridOf(whole, *options.calcifications, "the mask of calcifications")));
  }
  RequireContinuousTone(whole);

  const Unframed            unframed(whole);
  const Image::ConstPointer image = unframed.FromWhole(whole);
  const auto                roi = options.roi ? std::optional(unframed.FromWhole(region)) : std::nullopt;
  Pipeline                  pipeline(*image, options);
  Analysis                  analysis;
  analysis.outlines = NameOf(options.segmentation.method);
  RunLengthMask all = Normalized(Concatenated(segments));
  if (!segments.empty() || (roi && roi->empty())) // An ROI that lies on the frame alone holds nothing.
  {
    analysis.outlines = segments.empty() ? analysis.outlines : UserOutlines;
    for (const RunLengthMask & segment : segments)
    {
      if (const RunLengthMask inside = unframed.FromWhole(Intersection(segment, region)); !inside.empty())
      {
        analysis.findings.push_back(
          pipeline.Group(MapOf(*image, LabelCalcifications(inside, {}, spacing)), true).front());
      }
    }
    analysis.findings.resize(std::max<std::size_t>(1, analysis.findings.size()));
  }
  else
  {
    CalcificationMap::Pointer calcifications;
    if (options.candidates)
    {
      const Image::ConstPointer given =
        unframed.FromWhole(OnGridOf(whole, *options.candidates, "the image of candidates"));
      const auto  listed = ListedCalcifications(*options.candidates);
      std::string method;
      itk::ExposeMetaData(options.candidates->GetMetaDataDictionary(), StageStampKey, method);
      analysis.outlines = listed || method == analysis.outlines ? analysis.outlines : UserOutlines;
      calcifications = listed ? MapOf(*image, LabelCalcifications(RunsOf(*given), unframed.FromWhole(*listed), spacing))
                              : pipeline.Threshold(*given);
    }
    else
    {
      calcifications = pipeline.Detect(roi);
    }
    std::vector<Calcification> found = unframed.ToWhole(CalcificationsOf(*calcifications, spacing));
    all = roi ? PixelsOf(found) : RunLengthMask();
    const bool onPatch = !options.candidates && !options.segmentation.Detector().searches;
    if (!onPatch)
    {
      analysis.others = std::move(found);
      analysis.burden = MeasureBurden(analysis.others, spacing);
    }
    analysis.findings =
      pipeline.Group(calcifications, roi.has_value(), roi && !onPatch ? MaskOf(*roi, *image) : nullptr);
  }

  Breast breast = pipeline.TakeBreast();
  if (breast.isDocument)
  {
    throw NotAMammogram("is a page of text, and so no mammogram.");
  }
  analysis.message = analysis.outlines == UserOutlines ? "" : DescribeWhatIsLeftOut(breast);
  analysis.breast = unframed.ToWhole(std::move(breast.searched));
  analysis.visible = unframed.ToWhole(std::move(breast.visible));
  if (analysis.burden)
  {
    analysis.burden->breastAreaMm2 = static_cast<double>(Area(analysis.breast)) * spacing.x * spacing.y;
  }
  analysis.patch = roi ? Clipped(all, BoundingBox(region)) : RunLengthMask();
  analysis.marked =
    roi || !segments.empty() ? std::optional(BoundingBox(roi || all.empty() ? region : all)) : std::nullopt;

  std::vector<Finding> &     findings = analysis.findings;
  const std::vector<Finding> unreported(std::find_if(findings.begin(),
                                                     findings.end(),
                                                     [&](const Finding & finding) {
                                                       return !analysis.marked &&
                                                              finding.confidence < options.minConfidence;
                                                     }),
                                        findings.end());
  findings.resize(findings.size() - unreported.size());

  const auto        model = !options.score ? nullptr : (options.model ? options.model : EmbeddedModel());
  std::string       obstacle = model ? DescribeOtherSettings(*model, options.segmentation, analysis.outlines) : "";
  const std::size_t arterial = roi ? Area(Intersection(analysis.Arteries(), region)) : 0;
  const bool        isArtery =
    arterial > 0 && arterial > Area(PixelsOf(findings.front())) && findings.front().confidence < DefaultMinConfidence;
  if (isArtery)
  {
    // The few specks beside an artery are not what the reader marked.
    findings.front() = Finding();
  }
  if (analysis.marked && findings.front().calcifications.empty())
  {
    obstacle = Intersection(region, analysis.visible).empty()
                 ? "The ROI lies outside the breast, so it has no score: check its coordinates."
               : isArtery ? "The marked region holds a calcified artery and no cluster, so it has no score."
                          : "No calcification was found in the marked region, so it has no score.";
  }
  obstacle += pipeline.Describe(findings, model && obstacle.empty());
  AddSentence(analysis.message, obstacle);
  if (model && obstacle.empty())
  {
    AddSentence(analysis.message, DescribeOtherOutlines(*model, analysis.outlines));
    analysis.suspicion = SuspicionOf(analysis, unreported, pipeline);
  }
  for (Finding & finding : findings)
  {
    finding = unframed.ToWhole(std::move(finding), region);
    finding.form = isArtery ? "vascular" : finding.form;
  }
  RemoveThoseIn(findings, analysis.others);
  return analysis;
}
} // namespace

RunLengthMask
Analysis::Arteries() const
{
  RunLengthMask runs;
  for (const Calcification & one : others)
  {
    if (one.kind == CalcificationKind::Vascular && one.probability >= CountedProbability)
    {
      runs.insert(runs.end(), one.pixels.begin(), one.pixels.end());
    }
  }
  return Normalized(std::move(runs));
}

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
  ResolvePolarity(mammogram, options.polarity);
  return Analyze(mammogram, options);
}
catch (const itk::ExceptionObject & error)
{
  throw Error(error.GetDescription());
}
} // namespace microcalc
