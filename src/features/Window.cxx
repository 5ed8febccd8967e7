#include "features/Window.h"

#include "microcalc/detail/MaskAlgebra.h"

#include <cmath>

namespace microcalc
{
namespace
{
/** The cells whose centres lie in a shape, and the one at the middle of each of its objects, however small. */
RunLengthMask
OnGrid(const RunLengthMask & shape, Spacing spacing, const Layer & layer)
{
  const auto index = [&](double x, double y) { return layer.Index({ x * spacing.x, y * spacing.y }); };
  // A centre on a pixel's edge belongs to the pixels on both sides, so that a mirror changes nothing.
  const auto    first = [](double edge) { return static_cast<int>(std::ceil(edge - 1e-6)); };
  const auto    past = [](double edge) { return static_cast<int>(std::floor(edge + 1e-6)) + 1; };
  RunLengthMask cells;
  const auto    add = [&](Point from, Point to) {
    for (int y = first(from.y); y < past(to.y) && first(from.x) < past(to.x); ++y)
    {
      cells.push_back({ y, first(from.x), past(to.x) });
    }
  };
  for (const Run & run : shape)
  {
    add(index(run.begin - 0.5, run.y - 0.5), index(run.end - 0.5, run.y + 0.5));
  }
  for (const RunLengthMask & object : ConnectedComponents(shape))
  {
    const Point centroid = Centroid(object);
    const Point middle = index(centroid.x, centroid.y);
    add({ middle.x - 0.5, middle.y - 0.5 }, { middle.x + 0.5, middle.y + 0.5 });
  }
  return Normalized(std::move(cells));
}
} // namespace

Window::Window(Pixels whole, Spacing pixel, const RunLengthMask & finding)
  : spacing(pixel)
  , box(Widened(BoundingBox(finding), VicinityMm + 1, pixel, whole.Bounds()))
  , image(whole.Crop(box))
  , shape(Shifted(finding, -box.left, -box.top))
  , space(image, pixel)
{
  for (int scale = 0; scale < ScaleSpace::Scales; ++scale)
  {
    calcium[scale] = OnGrid(shape, spacing, space.Smoothed(scale));
    cores[scale] = Cells(scale, 0, CoreMm);
  }
}

RunLengthMask
Window::Cells(int scale, double innerMm, double outerMm) const
{
  const Layer & layer = space.Smoothed(scale);
  const auto    within = [&](double mm) {
    return Dilated(calcium[scale], mm / layer.pitch + 0.1, mm / layer.pitch + 0.1);
  };
  return Intersection(within(outerMm),
                      Complement(innerMm > 0 ? within(innerMm) : RunLengthMask(), layer.values.Bounds()));
}
} // namespace microcalc
