#include "results/Case.h"

#include "results/Views.h"
#include "microcalc/detail/ItkBridge.h"
#include "support/Text.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace microcalc
{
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
  , burden(result.analysis.burden)
{
  for (const Finding & finding : result.analysis.findings)
  {
    findings.push_back({ finding.confidence, finding.malignancy, std::nullopt });
    if (const auto & front = result.front)
    {
      findings.back().depthMm =
        std::hypot((finding.centre.x - front->x) * spacing.x, (finding.centre.y - front->y) * spacing.y);
    }
  }
}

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
  message = StartsWith(why, prefix) ? why.substr(prefix.size()) : why;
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
  result.front = FrontOfBreast(result.analysis.breast, BoundsOf(image), result.spacing);
  return result;
}
} // namespace microcalc
