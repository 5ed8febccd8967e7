#include "features/Curvature.h"

#include "kernels/Convolution.h"
#include "microcalc/detail/MaskAlgebra.h"

#include <complex>

namespace microcalc
{
namespace
{
/** Calcium is where the image curves down by more than this many times the core's median, under the second blur. */
constexpr double CalciumBend = 3;
constexpr int    CalciumScale = 1;

/** The Hessian of the inverted image, split into the part that has no direction and the part that has. */
struct Hessian
{
  Hessian(Pixels image, int x, int y)
  {
    const float * above = &image.Near(0, y - 1);
    const float * row = image.Row(y);
    const float * below = &image.Near(0, y + 1);
    const int     left = std::max(x - 1, 0);
    const int     right = std::min(x + 1, image.width - 1);
    const double  alongX = 2.0 * row[x] - row[left] - row[right];
    const double  alongY = 2.0 * row[x] - above[x] - below[x];
    bend = alongX + alongY;
    stretch = { alongX - alongY, (1.0 * above[right] + below[left] - above[left] - below[right]) / 2 };
  }

  double
  StretchSize() const
  {
    return std::sqrt(std::norm(stretch));
  }

  double               bend;    ///< The sum of the principal curvatures.
  std::complex<double> stretch; ///< Their difference, at twice the angle of the greater.
};

template <typename TVisit>
void
ForEachHessian(Pixels image, const RunLengthMask & cells, const TVisit & visit)
{
  for (const Run & run : cells)
  {
    for (int x = run.begin; x < run.end; ++x)
    {
      visit(Hessian(image, x, run.y), x, run.y);
    }
  }
}

double
MedianBend(Pixels image, const RunLengthMask & cells)
{
  std::vector<float> sizes;
  sizes.reserve(Area(cells));
  ForEachHessian(image, cells, [&](const Hessian & at, int, int) { sizes.push_back(std::abs(at.bend)); });
  return statistics::Quantile(std::move(sizes), 0.5);
}

double
StretchIn(Pixels image, const RunLengthMask & cells)
{
  double stretches = 0;
  double bends = 0;
  ForEachHessian(image, cells, [&](const Hessian & at, int, int) {
    stretches += std::norm(at.stretch);
    bends += at.bend * at.bend;
  });
  return std::sqrt(stretches / bends);
}

/** Grows slowly, so that one bright calcification does not rule. */
double
Softened(double curvature)
{
  return curvature > 0 ? std::log1p(curvature * curvature) : 0;
}

Bending
BendingOf(Pixels image, const RunLengthMask & calcium, const RunLengthMask & withRim, double unit)
{
  const double         share = unit > 0 ? 1 / static_cast<double>(Area(calcium)) : statistics::Undefined;
  Bending              bending{ StretchIn(image, calcium), StretchIn(image, withRim), 0, 0, 0, 0, 0 };
  double               weights = 0;
  double               stretches = 0;
  std::complex<double> resultant;
  ForEachHessian(image, calcium, [&](const Hessian & at, int, int) {
    const double across = (at.bend + at.StretchSize()) / (2 * unit);
    const double along = (at.bend - at.StretchSize()) / (2 * unit);
    bending.rod += share * Softened(across - std::abs(along));
    bending.grain += share * Softened(along);
    bending.dip += share * Softened(-along);
    if (across > 0)
    {
      weights += across * across;
      bending.ridgeShare += across * across * (across - along) / (across + std::abs(along));
    }
    stretches += at.StretchSize();
    resultant += at.stretch;
  });
  bending.ridgeShare /= weights;
  bending.parallelism = std::abs(resultant) / stretches;
  return bending;
}

/** How much calcium each cell holds, outlined or not. */
Layer
CalciumMap(Pixels image, double pitch, const RunLengthMask & cells, double unit)
{
  Layer map{ Plane(image.width, image.height), pitch, {} };
  std::fill(map.values.Row(0), map.values.Row(image.height), 0.0F);
  ForEachHessian(image, cells, [&](const Hessian & at, int x, int y) {
    map.values.Row(y)[x] = static_cast<float>(std::sqrt(std::max(0.0, at.bend / unit - CalciumBend)));
  });
  return map;
}

/** With nothing around it, so that the edge of the image does not count. */
Layer
Bordered(const Layer & layer, int cells)
{
  Layer wider{ Plane(layer.values.width + 2 * cells, layer.values.height + 2 * cells), layer.pitch, {} };
  std::fill(wider.values.Row(0), wider.values.Row(wider.values.height), 0.0F);
  for (int y = 0; y < layer.values.height; ++y)
  {
    std::copy_n(layer.values.Row(y), layer.values.width, wider.values.Row(y + cells) + cells);
  }
  return wider;
}

/** The stretch of a blurred map over its bend, where the map itself has weight. */
double
Stringiness(const Layer & map, double blurMm)
{
  const Plane blurred = Blurred(map.values, blurMm / map.pitch, Threads(1));
  double      stretches = 0;
  double      bends = 0;
  for (int y = 0; y < blurred.height; ++y)
  {
    for (int x = 0; x < blurred.width; ++x)
    {
      if (const double weight = map.values.Row(y)[x]; weight > 0)
      {
        const Hessian at(blurred, x, y);
        stretches += weight * at.StretchSize();
        bends += weight * std::abs(at.bend);
      }
    }
  }
  return stretches / bends;
}
} // namespace

Curvature::Curvature()
{
  stringiness.fill(statistics::Undefined);
}

Curvature::Curvature(const Window & window)
{
  const Layer & detail = window.space.Detail();

  const Box box = Widened(
    BoundingBox(window.cores[0]), 3 * CurvatureBlursMm.back(), { detail.pitch, detail.pitch }, detail.values.Bounds());
  const RunLengthMask core = Shifted(window.cores[0], -box.left, -box.top);
  const RunLengthMask calcium = Shifted(window.Cells(0, 0, 0), -box.left, -box.top);
  const RunLengthMask withRim = Shifted(window.Cells(0, 0, RimMm), -box.left, -box.top);

  Layer map;
  for (std::size_t scale = 0; scale < bendings.size(); ++scale)
  {
    const Plane  image = Blurred(detail.values.Crop(box), CurvatureBlursMm[scale] / detail.pitch, Threads(1));
    const double unit = MedianBend(image, core);
    bendings[scale] = BendingOf(image, calcium, withRim, unit);
    if (scale == CalciumScale)
    {
      map = CalciumMap(image, detail.pitch, core, unit);
    }
  }

  // Each blur is two cells of its own grid.
  for (std::size_t scale = 0; scale < stringiness.size(); ++scale)
  {
    map = Bordered(map, 4);
    stringiness[scale] = Stringiness(map, MassingBlursMm[scale]);
    map = Halved(map, 0.6 * map.pitch, Threads(1));
  }
}
} // namespace microcalc
