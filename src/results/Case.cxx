#include "results/Case.h"

#include "microcalc/Features.h"
#include "microcalc/detail/ItkBridge.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace microcalc
{
namespace
{
std::vector<FindingSummary>
Summarize(const std::vector<Finding> & findings, bool isUpsideDown)
{
  std::vector<FindingSummary> summaries;
  for (const Finding & finding : findings)
  {
    FindingSummary summary{ finding.confidence, finding.malignancy, BoxOf(finding), finding.location };
    if (summary.location && isUpsideDown)
    {
      summary.location->acrossMm *= -1;
    }
    std::transform(LikenessFeatures.begin(), LikenessFeatures.end(), summary.likeness.begin(), [&](const char * name) {
      return finding.features.empty() ? NAN : finding.features.at(FindFeature(name).value());
    });
    summaries.push_back(std::move(summary));
  }
  return summaries;
}
} // namespace

const char *
NameOf(Status status)
{
  return std::array{ "ok", "skipped", "failed" }[static_cast<std::size_t>(status)];
}

CaseSummary::CaseSummary(const CaseResult & result)
  : width(result.width)
  , height(result.height)
  , spacing(result.spacing)
  , spacingRule(result.spacingRule)
  , outlines(result.analysis.outlines)
  , suspicion(result.analysis.suspicion)
  , findings(Summarize(result.analysis.findings, result.isUpsideDown))
  , candidates(Summarize(result.analysis.candidates, result.isUpsideDown))
  , burden(result.analysis.burden)
  , showsOutline(result.analysis.anatomy.has_value())
{}

std::optional<double>
CaseSummary::Malignancy() const
{
  std::optional<double> highest;
  for (const FindingSummary & finding : findings)
  {
    highest = std::max(highest, finding.malignancy);
  }
  return highest;
}

void
Case::End(Status how, const std::string & why)
{
  const std::string prefix = row.ImagePath().string() + ": ";
  status = how;
  message = why.starts_with(prefix) ? why.substr(prefix.size()) : why;
}

CaseResult
AnalyzeMammogram(const Mammogram & mammogram, const AnalysisOptions & options)
{
  const Image & image = *mammogram.image;
  CaseResult    result;
  result.width = BoundsOf(image).Width();
  result.height = BoundsOf(image).Height();
  result.spacing = PixelSpacing(image);
  result.spacingRule = mammogram.spacingRule;
  result.kind = mammogram.kind;
  result.analysis = Analyze(mammogram, options);
  result.measurement = DescribeMeasurement(options.segmentation);
  result.isUpsideDown = mammogram.isUpsideDown;
  return result;
}
} // namespace microcalc
