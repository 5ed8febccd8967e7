#include "batch/Running.h"

#include "batch/ResultJson.h"
#include "microcalc/ItkBridge.h"

namespace microcalc
{
namespace
{
/** The calcifications that are found when the whole box around the ROI is marked. */
Shape
CalcificationsInPatch(const Image & image, AnalysisOptions options, const Analysis & marked)
{
  const Shape region = ShapeOf(*options.roi);
  const Shape patch = Filled(BoundingBox(region));
  if (patch == region)
  {
    return CalcificationPixels(marked);
  }
  options.roi = MaskOf(patch, image);
  options.score = false;
  return CalcificationPixels(Analyze(image, options));
}

void
DropPixels(CaseResult & result)
{
  result.patch.reset();
  for (Finding & finding : result.analysis.findings)
  {
    for (Calcification & one : finding.calcifications)
    {
      one.pixels.clear();
    }
  }
}
} // namespace

Shape
CalcificationPixels(const Analysis & analysis)
{
  Shape runs;
  for (const Finding & finding : analysis.findings)
  {
    for (const Calcification & one : finding.calcifications)
    {
      runs.insert(runs.end(), one.pixels.begin(), one.pixels.end());
    }
  }
  return Normalized(std::move(runs));
}

CaseResult
AnalyzeCase(const Case & item, const Mammogram & mammogram, const BatchOptions & options, unsigned threads)
{
  const Image &   image = *mammogram.image;
  AnalysisOptions analysis = options.analysis;
  analysis.threads = threads;
  if (item.roi)
  {
    analysis.roi = RoiMask(*item.roi, image);
  }
  if (!item.mask.empty())
  {
    analysis.calcifications = ReadMask(item.mask, image);
  }
  CaseResult result;
  result.width = BoundsOf(image).Width();
  result.height = BoundsOf(image).Height();
  result.spacing = { image.GetSpacing()[0], image.GetSpacing()[1] };
  result.spacingRule = mammogram.spacingRule;
  result.analysis = Analyze(image, analysis);
  if (options.patches && item.roi && item.roi->kind != Roi::Kind::Whole)
  {
    result.patch = CalcificationsInPatch(image, analysis, result.analysis);
  }
  return result;
}

void
RunCases(std::vector<Case> &                               cases,
         const BatchOptions &                              options,
         const KeepCase &                                  keep,
         const std::function<void(const Case &, double)> & done)
{
  std::vector<Case *> pending;
  for (Case & item : cases)
  {
    if (item.status == Status::Ok)
    {
      pending.push_back(&item);
    }
  }
  if (options.analysis.score && !options.analysis.model)
  {
    EmbeddedModel(); // Unpacked once, and not in every worker.
  }
  const auto work = [&](std::size_t index, unsigned threads) {
    const Case & item = *pending[index];
    try
    {
      const Mammogram mammogram = item.row.Read(options.reading);
      CaseResult      result = AnalyzeCase(item, mammogram, options, threads);
      keep(item, mammogram, result);
      DropPixels(result);
      return FormatResultJson(ResultToJson(item, result, options.analysis));
    }
    catch (const NotAMammogram & error)
    {
      return FormatResultJson(error.what());
    }
  };
  std::size_t finished = 0;
  RunInWorkers(pending.size(), options.workers, work, [&](std::size_t index, const TaskOutcome & outcome) {
    Case & item = *pending[index];
    if (!outcome.succeeded)
    {
      item.End(Status::Failed, outcome.text);
    }
    else if (const auto answer = nlohmann::ordered_json::parse(outcome.text); answer.is_string())
    {
      item.End(Status::Skipped, answer);
    }
    else
    {
      item.result = ResultFromJson(answer);
      item.message = item.result->analysis.message;
    }
    done(item, static_cast<double>(++finished) / pending.size());
  });
}
} // namespace microcalc
