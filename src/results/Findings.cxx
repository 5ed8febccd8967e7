#include "results/Findings.h"

#include "microcalc/detail/MaskAlgebra.h"
#include "support/Text.h"

namespace microcalc
{
RunLengthMask
CalcificationPixels(const Analysis & analysis)
{
  RunLengthMask runs;
  for (const Finding & finding : analysis.findings)
  {
    const RunLengthMask pixels = PixelsOf(finding);
    runs.insert(runs.end(), pixels.begin(), pixels.end());
  }
  return Normalized(std::move(runs));
}

std::string
DescribeScores(const Finding & finding)
{
  return Counted(finding.calcifications.size(), "calcification") + ", confidence " +
         FormatFixed(finding.confidence, 2) + ", malignancy " +
         (finding.malignancy ? FormatFixed(*finding.malignancy, 2) : "not scored") +
         (finding.form.empty() ? "" : "; likely " + finding.form + ", " + finding.distribution);
}
} // namespace microcalc
