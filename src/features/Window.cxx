#include "features/Window.h"

#include "microcalc/ShapeAlgebra.h"

#include <cmath>

namespace microcalc
{
Window::Window(Pixels whole, Spacing pixel, const Shape & finding)
  : spacing(pixel)
  , box(Widened(BoundingBox(finding), VicinityMm + 1, pixel, whole.Bounds()))
  , image(whole.Crop(box))
  , shape(Shifted(finding, -box.left, -box.top))
  , space(image, pixel, Filled(image.Bounds()), Threads(1))
{}

Shape
Window::Cells(const Layer & layer, double innerMm, double outerMm) const
{
  const auto nearest = [](double index) { return static_cast<int>(std::lround(index)); };
  Shape      runs;
  for (const Run & run : shape)
  {
    const Point first = layer.Index({ run.begin * spacing.x, run.y * spacing.y });
    const Point last = layer.Index({ (run.end - 1) * spacing.x, 0 });
    runs.push_back({ nearest(first.y), nearest(first.x), nearest(last.x) + 1 });
  }
  const Shape calcium = Normalized(std::move(runs));
  const auto  within = [&](double mm) { return Dilated(calcium, mm / layer.pitch + 0.1, mm / layer.pitch + 0.1); };
  return Intersection(within(outerMm), Complement(innerMm > 0 ? within(innerMm) : Shape(), layer.values.Bounds()));
}
} // namespace microcalc
