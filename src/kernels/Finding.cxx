#include "microcalc/Finding.h"

#include "microcalc/detail/MaskAlgebra.h"

#include <cmath>

namespace microcalc
{
Calcification
MeasureCalcification(RunLengthMask pixels, Spacing spacing)
{
  const Point  centre = Centroid(pixels);
  const double count = static_cast<double>(Area(pixels));
  // A pixel is a rectangle, with a second moment of its own.
  double xx = spacing.x * spacing.x / 12;
  double yy = spacing.y * spacing.y / 12;
  double xy = 0;
  for (const Run & run : pixels)
  {
    for (int x = run.begin; x < run.end; ++x)
    {
      const Point offset{ (x - centre.x) * spacing.x, (run.y - centre.y) * spacing.y };
      xx += offset.x * offset.x / count;
      yy += offset.y * offset.y / count;
      xy += offset.x * offset.y / count;
    }
  }
  const double  spread = std::hypot((xx - yy) / 2, xy);
  const double  length = std::sqrt(12 * ((xx + yy) / 2 + spread));
  const double  width = std::sqrt(12 * ((xx + yy) / 2 - spread));
  Calcification one{ centre, count * spacing.x * spacing.y, std::move(pixels), length };
  one.kind = one.areaMm2 > 1.5
               ? CalcificationKind::Coarse
               : (length >= std::max(0.5, 3 * width) ? CalcificationKind::Rod : CalcificationKind::Speck);
  return one;
}

Finding
FindingOf(std::vector<Calcification> calcifications, const RunLengthMask & region)
{
  Finding finding;
  finding.calcifications = std::move(calcifications);
  for (const Calcification & one : finding.calcifications)
  {
    finding.centre = { finding.centre.x + one.centre.x, finding.centre.y + one.centre.y };
  }
  const auto count = static_cast<double>(finding.calcifications.size());
  if (count > 0 || !region.empty())
  {
    finding.centre = count == 0 ? Centroid(region) : Point{ finding.centre.x / count, finding.centre.y / count };
  }
  const Box box = BoundingBox(count == 0 ? region : PixelsOf(finding));
  finding.xMin = box.left;
  finding.yMin = box.top;
  finding.xMax = box.right - 1;
  finding.yMax = box.bottom - 1;
  return finding;
}

Box
BoxOf(const Finding & finding)
{
  return { finding.xMin, finding.yMin, finding.xMax + 1, finding.yMax + 1 };
}

RunLengthMask
PixelsOf(const Finding & finding)
{
  return PixelsOf(finding.calcifications);
}

RunLengthMask
PixelsOf(const std::vector<Calcification> & calcifications)
{
  RunLengthMask runs;
  for (const Calcification & one : calcifications)
  {
    runs.insert(runs.end(), one.pixels.begin(), one.isKept ? one.pixels.end() : one.pixels.begin());
  }
  return Normalized(std::move(runs));
}
} // namespace microcalc
