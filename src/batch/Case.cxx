#include "batch/Case.h"

#include "microcalc/Table.h"
#include "support/Fingerprint.h"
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

std::string
StampOfInputs(const Case & item, const ReadOptions & reading)
{
  const Roi     roi = item.roi.value_or(Roi());
  const Spacing given = reading.spacing.value_or(Spacing{ 0, 0 });
  return JoinWords({ FileStamp(item.row.ImagePath()),
                     FileStamp(item.mask),
                     FileStamp(roi.file),
                     roi.text,
                     item.row.spacing,
                     FormatNumber(given.x),
                     FormatNumber(given.y),
                     reading.overrideSpacing ? "for all" : "",
                     std::to_string(static_cast<int>(reading.polarity)) },
                   "\n");
}
} // namespace microcalc
