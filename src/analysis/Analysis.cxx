#include "microcalc/Analysis.h"

#include "analysis/Pipeline.h"
#include "analysis/Unframed.h"
#include "io/Candidates.h"
#include "io/Content.h"
#include "io/StageStamp.h"
#include "itkMetaDataObject.h"
#include "microcalc/Masks.h"
#include "microcalc/Model.h"
#include "microcalc/Reading.h"
#include "support/Text.h"
#include <numeric>

namespace microcalc
{
namespace
{
template <typename TImage>
const TImage &
OnGridOf(const Image & image, const TImage & mask, const std::string & name)
{
  if (mask.GetLargestPossibleRegion() != image.GetLargestPossibleRegion())
  {
    throw Error(name + " does not have the image's size and start. Resample it onto the image's grid.");
  }
  return mask; // NOLINT(*-const-ref-from-parameter): an image is never a temporary.
}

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
  std::erase_if(calcifications, isTaken);
}

bool
IsArterial(const Calcification & one)
{
  return one.kind == CalcificationKind::Vascular && one.probability >= CountedProbability;
}

/** Where a region holds an artery and no cluster, the few specks beside the artery are not what the reader marked. */
void
PreferArtery(Finding & marked, const std::vector<Calcification> & all, const RunLengthMask & roi)
{
  std::vector<Calcification> arterial;
  for (const Calcification & one : all)
  {
    if (IsArterial(one) && Contains(roi, one.centre))
    {
      arterial.emplace_back(one).isKept = true;
    }
  }
  if (marked.confidence < DefaultMinConfidence && Area(PixelsOf(arterial)) > Area(PixelsOf(marked)))
  {
    marked = FindingOf(std::move(arterial));
  }
}

/** The main job on one image, in the order of its steps. Until the last, positions are within the frame. */
class ImageAnalysis
{
public:
  ImageAnalysis(const Image & whole, const AnalysisOptions & options)
    : m_Whole(whole)
    , m_Options(options)
    , m_Spacing(SpacingMm(whole, "Analyze"))
    , m_Region(options.roi ? RunsOf(OnGridOf(whole, *options.roi, "the ROI")) : Filled(BoundsOf(whole)))
    , m_Unframed(whole)
    , m_Image(m_Unframed.FromWhole(whole))
    , m_Roi(options.roi ? std::optional(m_Unframed.FromWhole(m_Region)) : std::nullopt)
    , m_Pipeline(*m_Image, options)
  {}

  Analysis
  Run() &&
  {
    if (m_Region.empty())
    {
      throw Error("the ROI holds no pixel. Mark the finding with non-zero pixels.");
    }
    std::vector<RunLengthMask> segments = m_Options.segments;
    if (m_Options.calcifications)
    {
      segments.push_back(RunsOf(OnGridOf(m_Whole, *m_Options.calcifications, "the mask of calcifications")));
    }
    RequireContinuousTone(m_Whole);

    m_Analysis.outlines = segments.empty() ? NameOf(m_Options.segmentation.method) : UserOutlines;
    // An ROI that lies on the frame alone holds nothing.
    auto calcifications = !segments.empty() || (m_Roi && m_Roi->empty()) ? TakeSegments(segments) : Search();
    if (m_Roi)
    {
      m_Analysis.marked = BoundingBox(m_Region);
      m_Analysis.patch = Clipped(m_Analysis.patch, *m_Analysis.marked);
    }
    if (m_Analysis.outlines == UserOutlines)
    {
      // So that equal outlines get equal scores, whoever drew them.
      calcifications = m_Pipeline.DetectWithDefaults();
    }
    const auto anatomy = OutlineBreast();
    m_Pipeline.Place(m_Analysis.findings, calcifications, anatomy);
    Score();
    for (auto * list : { &m_Analysis.findings, &m_Analysis.candidates })
    {
      for (Finding & finding : *list)
      {
        finding = m_Unframed.ToWhole(std::move(finding), m_Region);
      }
    }
    RemoveThoseIn(m_Analysis.findings, m_Analysis.others);
    return std::move(m_Analysis);
  }

private:
  CalcificationMap::Pointer
  TakeSegments(const std::vector<RunLengthMask> & segments)
  {
    for (const RunLengthMask & segment : segments)
    {
      if (const RunLengthMask inside = m_Unframed.FromWhole(Intersection(segment, m_Region)); !inside.empty())
      {
        m_Analysis.findings.push_back(
          m_Pipeline.Group(m_Pipeline.MapOf(LabelCalcifications(inside, {}, m_Spacing)), true).front());
      }
    }
    m_Analysis.findings.resize(std::max<std::size_t>(1, m_Analysis.findings.size()));
    const RunLengthMask all = Normalized(Concatenated(segments));
    m_Analysis.marked = BoundingBox(all.empty() ? m_Region : all);
    m_Analysis.patch = m_Roi ? all : RunLengthMask();
    return m_Pipeline.MapOf({});
  }

  CalcificationMap::Pointer
  TakeCandidates(const Image & candidates)
  {
    const Image::ConstPointer given = m_Unframed.FromWhole(OnGridOf(m_Whole, candidates, "the image of candidates"));
    const auto                listed = ListedCalcifications(candidates);
    std::string               method;
    itk::ExposeMetaData(candidates.GetMetaDataDictionary(), StageStampKey, method);
    m_Analysis.outlines = listed || method == m_Analysis.outlines ? m_Analysis.outlines : UserOutlines;
    return listed ? m_Pipeline.MapOf(LabelCalcifications(RunsOf(*given), m_Unframed.FromWhole(*listed), m_Spacing))
                  : m_Pipeline.Threshold(*given);
  }

  CalcificationMap::Pointer
  Search()
  {
    auto calcifications = m_Options.candidates ? TakeCandidates(*m_Options.candidates) : m_Pipeline.Detect(m_Roi);
    std::vector<Calcification> found = CalcificationsOf(*calcifications, m_Spacing);
    const bool                 onPatch = !m_Options.candidates && !m_Options.segmentation.Detector().searches;
    m_Analysis.findings =
      m_Pipeline.Group(calcifications, m_Roi.has_value(), m_Roi && !onPatch ? MaskOf(*m_Roi, *m_Image) : nullptr);
    if (m_Roi)
    {
      PreferArtery(m_Analysis.findings.front(), found, *m_Roi);
      m_Analysis.patch = m_Unframed.ToWhole(PixelsOf(found));
    }
    if (!onPatch)
    {
      m_Analysis.others = m_Unframed.ToWhole(std::move(found));
      m_Analysis.burden = MeasureBurden(m_Analysis.others, m_Spacing);
    }
    return calcifications;
  }

  std::optional<Anatomy>
  OutlineBreast()
  {
    Breast breast = m_Pipeline.TakeBreast();
    if (breast.isDocument)
    {
      throw NotAMammogram("is a page of text, and so no mammogram.");
    }
    m_Analysis.message = m_Analysis.outlines == UserOutlines ? "" : DescribeWhatIsLeftOut(breast);
    m_Analysis.breast = m_Unframed.ToWhole(std::move(breast.searched));
    m_Analysis.visible = m_Unframed.ToWhole(std::move(breast.visible));
    m_Analysis.anatomy = m_Unframed.ToWhole(breast.anatomy);
    if (m_Analysis.burden)
    {
      m_Analysis.burden->breastAreaMm2 = static_cast<double>(Area(m_Analysis.breast)) * m_Spacing.x * m_Spacing.y;
    }
    return std::move(breast.anatomy);
  }

  void
  Score()
  {
    std::vector<Finding> & findings = m_Analysis.findings;
    const auto             firstUnreported = std::ranges::find_if(
      findings, [&](const Finding & one) { return !m_Analysis.marked && one.confidence < m_Options.minConfidence; });
    std::vector<Finding> unreported(std::make_move_iterator(firstUnreported), std::make_move_iterator(findings.end()));
    findings.erase(firstUnreported, findings.end());

    const auto  model = !m_Options.score ? nullptr : (m_Options.model ? m_Options.model : EmbeddedModel());
    std::string obstacle = model ? DescribeOtherSettings(*model, m_Options.segmentation, m_Analysis.outlines) : "";
    if (m_Analysis.marked && findings.front().calcifications.empty())
    {
      obstacle = Intersection(m_Region, m_Analysis.visible).empty()
                   ? "The ROI lies outside the breast, so it has no score: check its coordinates."
                   : "No calcification was found in the marked region, so it has no score.";
    }
    obstacle += m_Pipeline.Describe(findings, model && obstacle.empty());
    AddSentence(m_Analysis.message, obstacle);
    if (model && obstacle.empty())
    {
      AddSentence(m_Analysis.message, DescribeOtherOutlines(*model, m_Analysis.outlines));
      MeasureSuspicion(std::move(unreported), *model);
    }
  }

  /** The model has seen only true clusters, so its score holds to the extent that a candidate is one. */
  void
  MeasureSuspicion(std::vector<Finding> unreported, const Model & model)
  {
    double suspicion = 0;
    for (const Finding & finding : m_Analysis.findings)
    {
      suspicion = std::max(suspicion, *finding.malignancy * (m_Analysis.marked ? 1 : finding.confidence));
    }
    std::vector<Finding> & kept = m_Analysis.candidates;
    // A doubtful one that could not raise it, even if surely malignant, need not be measured.
    for (auto next = unreported.begin();
         next != unreported.end() && (next->confidence > suspicion || next->confidence >= LeastPairedConfidence);
         ++next)
    {
      std::vector<Finding> one{ std::move(*next) };
      m_Pipeline.Describe(one, false);
      ScoreFindings({ one.data() }, m_Spacing, model, 1, /*withReasons*/ false);
      const double own = one.front().confidence * *one.front().malignancy;
      if (own > suspicion || one.front().confidence >= LeastPairedConfidence)
      {
        kept.resize(kept.size() - (!kept.empty() && kept.back().confidence < LeastPairedConfidence ? 1 : 0));
        kept.push_back(std::move(one.front()));
      }
      suspicion = std::max(suspicion, own);
    }
    std::vector<Finding *> shown(kept.size());
    std::iota(shown.begin(), shown.end(), kept.data());
    ScoreFindings(shown, m_Spacing, model, m_Options.threads);
    m_Analysis.suspicion = suspicion;
  }

  const Image &                      m_Whole;
  const AnalysisOptions &            m_Options;
  const Spacing                      m_Spacing;
  const RunLengthMask                m_Region;
  const Unframed                     m_Unframed;
  const Image::ConstPointer          m_Image;
  const std::optional<RunLengthMask> m_Roi;
  Pipeline                           m_Pipeline;
  Analysis                           m_Analysis;
};
} // namespace

RunLengthMask
Analysis::Arteries() const
{
  RunLengthMask runs;
  const auto    add = [&](const std::vector<Calcification> & calcifications) {
    for (const Calcification & one : calcifications)
    {
      runs.insert(runs.end(), one.pixels.begin(), IsArterial(one) ? one.pixels.end() : one.pixels.begin());
    }
  };
  add(others);
  std::for_each(findings.begin(), findings.end(), [&](const Finding & finding) { add(finding.calcifications); });
  return Normalized(std::move(runs));
}

Analysis
Analyze(const Mammogram & mammogram, const AnalysisOptions & options)
try
{
  Analysis    analysis = ImageAnalysis(*mammogram.image, options).Run();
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
