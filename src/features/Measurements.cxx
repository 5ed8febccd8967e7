#include "features/Measurements.h"

#include "microcalc/detail/MaskAlgebra.h"

#include <complex>

namespace microcalc
{
namespace
{
constexpr double HaloMm = 0.2;
constexpr double RingMm = 0.6;

/** 1 less the mean resultant of the doubled angles. Round objects, which have no direction, count for little. */
double
OrientationSpread(const std::vector<ShapeStatistics> & figures)
{
  std::complex<double> resultant;
  double               total = 0;
  for (const ShapeStatistics & figure : figures)
  {
    const double weight = 1 - 1 / figure.ellipse.Elongation();
    resultant += std::polar(weight, 2 * figure.ellipse.angle);
    total += weight;
  }
  return figures.size() > 1 && total > 1e-9 ? std::max(0.0, 1 - std::abs(resultant) / total) : statistics::Undefined;
}

RunLengthMask
DilatedByMm(const RunLengthMask & shape, double mm, Spacing spacing)
{
  return Dilated(shape, mm / spacing.x + 1e-6, mm / spacing.y + 1e-6);
}
} // namespace

Measurements::Measurements(Pixels image, Spacing spacing, const RunLengthMask & finding)
  : objects(ConnectedComponents(finding))
{
  using statistics::Undefined;
  if (objects.empty())
  {
    hull = { Undefined, Undefined, Undefined, {}, { Undefined, Undefined, Undefined } };
    return;
  }

  const RunLengthMask tissue = Complement(DilatedByMm(finding, HaloMm, spacing), image.Bounds());
  std::vector<Point>  centres;
  Point               middle;
  for (const RunLengthMask & object : objects)
  {
    const ShapeStatistics & figure = figures.emplace_back(MeasureShape(object, spacing));
    areas.push_back(figure.area);
    perimeters.push_back(figure.perimeter);
    eccentricities.push_back(figure.ellipse.Eccentricity());
    elongations.push_back(figure.ellipse.Elongation());
    circularities.push_back(figure.Circularity());
    solidities.push_back(figure.area / MeasureHull(ConvexHull(object), spacing).area);
    extents.push_back(figure.Extent());
    centres.push_back(figure.centre);
    middle = { middle.x + figure.centre.x / objects.size(), middle.y + figure.centre.y / objects.size() };

    const Intensities   inside = MeasureIntensities(image, object);
    const RunLengthMask around = DilatedByMm(object, RingMm, spacing);
    const Intensities   ring = MeasureIntensities(image, Intersection(around, tissue));
    intensities.push_back(inside.mean);
    innerDeviations.push_back(inside.deviation);
    if (!std::isnan(ring.mean))
    {
      backgrounds.push_back(ring.mean);
    }
    if (ring.highest > ring.lowest)
    {
      contrasts.push_back((inside.mean - ring.mean) / ring.deviation);
    }
  }

  for (const Point & centre : centres)
  {
    centroidDistances.push_back(std::hypot(centre.x - middle.x, centre.y - middle.y));
  }
  neighbourDistances = NearestNeighbourDistances(centres);
  orientationSpread = OrientationSpread(figures);

  const Hull          corners = ConvexHull(finding);
  const RunLengthMask inside = Clipped(PixelsInside(corners), image.Bounds());
  hull = MeasureHull(corners, spacing);
  hullIntensities = MeasureIntensities(image, inside);
  hullTexture = MeasureTexture(image, spacing, inside, hullIntensities);
}
} // namespace microcalc
