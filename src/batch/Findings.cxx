#include "batch/Findings.h"

#include "microcalc/ShapeAlgebra.h"
#include "support/Text.h"

namespace microcalc
{
Box
BoxOf(const Finding & finding)
{
  return { finding.xMin, finding.yMin, finding.xMax + 1, finding.yMax + 1 };
}

Shape
PixelsOf(const Finding & finding)
{
  Shape runs;
  for (const Calcification & one : finding.calcifications)
  {
    runs.insert(runs.end(), one.pixels.begin(), one.pixels.end());
  }
  return Normalized(std::move(runs));
}

Shape
CalcificationPixels(const Analysis & analysis)
{
  Shape runs;
  for (const Finding & finding : analysis.findings)
  {
    const Shape pixels = PixelsOf(finding);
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
