#include "features/Vicinity.h"

#include "features/Texture.h"
#include "kernels/Convolution.h"
#include "microcalc/detail/MaskAlgebra.h"

#include <complex>

namespace microcalc
{
namespace
{
using Slope = std::complex<double>;

constexpr int MiddleScale = 1;
constexpr int CoarseScale = 2;

/** Of an image less its blur by so many cells. */
Band
MeasureBand(Pixels image, double blur, const RunLengthMask & cells)
{
  const Plane detail = Blurred(image, blur, Threads(1));
  for (const Run & run : cells)
  {
    float * row = detail.Row(run.y) + run.begin;
    rows::Combine(1, image.Row(run.y) + run.begin, -1, row, row, run.end - run.begin);
  }
  const Intensities intensities = MeasureIntensities(detail, cells);
  return { intensities.deviation,
           QuantileOf(detail, cells, 0.75) - QuantileOf(detail, cells, 0.25),
           intensities.skewness,
           intensities.kurtosis };
}

Slope
SlopeAt(Pixels image, int x, int y)
{
  return { image.Near(x + 1, y) - image.Near(x - 1, y), image.Near(x, y + 1) - image.Near(x, y - 1) };
}

/** Only directions count below, so that the calcifications' steep slopes do not rule. */
Slope
Direction(Slope slope)
{
  return std::norm(slope) > 0 ? slope / std::sqrt(std::norm(slope)) : 0;
}

/** The same for opposite directions. */
Slope
Doubled(Slope direction)
{
  return direction * direction;
}

template <typename TTerm>
Slope
MeanOver(const RunLengthMask & cells, const TTerm & term)
{
  Slope sum;
  for (const Run & run : cells)
  {
    for (int x = run.begin; x < run.end; ++x)
    {
      sum += term(x, run.y);
    }
  }
  return sum / static_cast<double>(Area(cells));
}

double
Coherence(Pixels image, const RunLengthMask & cells)
{
  return std::abs(MeanOver(cells, [&](int x, int y) { return Doubled(Direction(SlopeAt(image, x, y))); }));
}
} // namespace

Vicinity::Vicinity(const Window & window)
{
  const Layer &         fine = window.space.Smoothed(0);
  const Layer &         middle = window.space.Smoothed(MiddleScale);
  const Layer &         coarse = window.space.Smoothed(CoarseScale);
  const RunLengthMask & fineCore = window.cores[0];
  const RunLengthMask & middleCore = window.cores[MiddleScale];
  const RunLengthMask & coarseCore = window.cores[CoarseScale];
  const RunLengthMask   around = window.Cells(MiddleScale, 1, VicinityMm);
  const RunLengthMask   all = window.Cells(CoarseScale, 0, VicinityMm);

  core = { MeasureBand(window.space.Detail().values, 1, fineCore),
           MeasureBand(fine.values, 2, fineCore),
           MeasureBand(middle.values, 2, middleCore),
           MeasureBand(coarse.values, 2, coarseCore),
           MeasureBand(Blurred(coarse.values, 1.7, Threads(1)), 4, coarseCore) };
  fineAround = MeasureBand(middle.values, 2, around);
  coarseAround = MeasureBand(coarse.values, 3, window.Cells(CoarseScale, 1.2, VicinityMm));

  const auto median = [&](int scale, double innerMm, double outerMm) {
    return QuantileOf(window.space.Smoothed(scale).values, window.Cells(scale, innerMm, outerMm), 0.5);
  };
  const double bed = median(CoarseScale, 0.8, 2.4);
  const double dark = QuantileOf(coarse.values, all, 0.1);
  nearDensity = (median(MiddleScale, 0.4, 1.2) - median(MiddleScale, CoreMm, 4)) / core[2].spread;
  wideDensity = (bed - median(CoarseScale, 4, VicinityMm)) / core[3].spread;
  level = (bed - dark) / (QuantileOf(coarse.values, all, 0.9) - dark);
  coreCoherence = Coherence(middle.values, middleCore);
  wideCoherence = Coherence(middle.values, around);

  const Point centroid = Centroid(window.shape);
  const Point centre = middle.Index({ centroid.x * window.spacing.x, centroid.y * window.spacing.y });
  const Plane strands = Blurred(middle.values, 1.5, Threads(1));
  const Plane bulk = Blurred(middle.values, 6, Threads(1));
  const auto  fromInward = [&](Slope slope, int x, int y) {
    return Direction(slope * Slope(centre.x - x, y - centre.y));
  };
  convergence = MeanOver(around, [&](int x, int y) { return fromInward(SlopeAt(bulk, x, y), x, y); }).real();
  spiculation = -MeanOver(around, [&](int x, int y) {
                   return Doubled(fromInward(SlopeAt(strands, x, y) - SlopeAt(bulk, x, y), x, y));
                 }).real();
}
} // namespace microcalc
