#include "features/Geometry.h"

#include "kernels/PointGrid.h"

#include "microcalc/detail/MaskAlgebra.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

namespace microcalc
{
namespace
{
/** Crofton's formula, from how often lines in four directions cross the edge. It is true on average over rotations,
 * where counting pixel edges is a quarter too long. */
double
CroftonPerimeter(const RunLengthMask & shape, Spacing spacing)
{
  const auto crossings = [&](int x, int y) {
    return 2.0 * static_cast<double>(Area(shape) - Area(Intersection(shape, Shifted(shape, x, y))));
  };
  const double diagonal = std::atan2(spacing.y, spacing.x);
  const double betweenDiagonals = spacing.x * spacing.y / std::hypot(spacing.x, spacing.y);
  return 0.5 * (diagonal * spacing.y * crossings(1, 0) + (Pi / 2 - diagonal) * spacing.x * crossings(0, 1) +
                Pi / 4 * betweenDiagonals * (crossings(1, 1) + crossings(-1, 1)));
}
} // namespace

double
Ellipse::Eccentricity() const
{
  return std::sqrt(1 - minor * minor / (major * major));
}

Ellipse
EllipseOf(double xx, double xy, double yy)
{
  const double mean = (xx + yy) / 2;
  const double spread = std::hypot((xx - yy) / 2, xy);
  return { 4 * std::sqrt(mean + spread), 4 * std::sqrt(std::max(0.0, mean - spread)), std::atan2(2 * xy, xx - yy) / 2 };
}

double
ShapeStatistics::Circularity() const
{
  // The perimeter of a few pixels is underestimated.
  return std::min(4 * Pi * area / (perimeter * perimeter), 1.0);
}

ShapeStatistics
MeasureShape(const RunLengthMask & shape, Spacing spacing)
{
  const Point centre = Centroid(shape);
  const auto  pixels = static_cast<double>(Area(shape));
  double      xx = 0;
  double      xy = 0;
  double      yy = 0;
  for (const Run & run : shape)
  {
    const double length = run.end - run.begin;
    const double x = 0.5 * (run.begin + run.end - 1) - centre.x;
    const double y = run.y - centre.y;
    xx += length * (x * x + length * length / 12) / pixels;
    xy += length * x * y / pixels;
    yy += length * (y * y + 1.0 / 12) / pixels;
  }
  const Box    box = BoundingBox(shape);
  const double pixelArea = spacing.x * spacing.y;
  return { pixels * pixelArea,
           CroftonPerimeter(shape, spacing),
           pixelArea * box.Width() * box.Height(),
           InMillimetres(centre, spacing),
           EllipseOf(xx * spacing.x * spacing.x, xy * pixelArea, yy * spacing.y * spacing.y) };
}

Hull
ConvexHull(const RunLengthMask & shape)
{
  std::vector<Point> corners;
  for (std::size_t index = 0; index < shape.size(); ++index)
  {
    const Run & run = shape[index];
    for (const double y : { run.y - 0.5, run.y + 0.5 })
    {
      if (index == 0 || shape[index - 1].y != run.y)
      {
        corners.push_back({ run.begin - 0.5, y });
      }
      if (index + 1 == shape.size() || shape[index + 1].y != run.y)
      {
        corners.push_back({ run.end - 0.5, y });
      }
    }
  }
  std::sort(corners.begin(), corners.end(), [](Point a, Point b) { return std::tie(a.x, a.y) < std::tie(b.x, b.y); });

  // Andrew's monotone chain: one side, and then back along the other.
  Hull hull;
  for (int side = 0; side < 2 && !corners.empty(); ++side)
  {
    const std::size_t start = hull.size();
    for (const Point & next : corners)
    {
      for (; hull.size() >= start + 2; hull.pop_back())
      {
        const Point a = hull[hull.size() - 2];
        const Point b = hull.back();
        if ((b.x - a.x) * (next.y - a.y) > (b.y - a.y) * (next.x - a.x))
        {
          break;
        }
      }
      hull.push_back(next);
    }
    hull.pop_back();
    std::reverse(corners.begin(), corners.end());
  }
  return hull;
}

ShapeStatistics
MeasureHull(const Hull & hull, Spacing spacing)
{
  // From the first corner, so that little cancels.
  const auto mm = [&](std::size_t corner) {
    const Point at = hull[corner % hull.size()];
    return Point{ (at.x - hull[0].x) * spacing.x, (at.y - hull[0].y) * spacing.y };
  };
  ShapeStatistics figure;
  Point           first;
  Point           low;
  Point           high;
  double          xx = 0;
  double          xy = 0;
  double          yy = 0;
  for (std::size_t corner = 0; corner < hull.size(); ++corner)
  {
    const Point  a = mm(corner);
    const Point  b = mm(corner + 1);
    const double triangle = (a.x * b.y - b.x * a.y) / 2;
    figure.area += triangle;
    figure.perimeter += std::hypot(b.x - a.x, b.y - a.y);
    first = { first.x + triangle * (a.x + b.x) / 3, first.y + triangle * (a.y + b.y) / 3 };
    xx += triangle * (a.x * a.x + a.x * b.x + b.x * b.x) / 6;
    xy += triangle * (2 * a.x * a.y + a.x * b.y + b.x * a.y + 2 * b.x * b.y) / 12;
    yy += triangle * (a.y * a.y + a.y * b.y + b.y * b.y) / 6;
    low = { std::min(low.x, a.x), std::min(low.y, a.y) };
    high = { std::max(high.x, a.x), std::max(high.y, a.y) };
  }
  const double area = figure.area;
  const Point  mean{ first.x / area, first.y / area };
  figure.boxArea = (high.x - low.x) * (high.y - low.y);
  figure.centre = { mean.x + hull[0].x * spacing.x, mean.y + hull[0].y * spacing.y };
  figure.ellipse = EllipseOf(xx / area - mean.x * mean.x, xy / area - mean.x * mean.y, yy / area - mean.y * mean.y);
  return figure;
}

RunLengthMask
PixelsInside(const Hull & hull)
{
  const auto [top, bottom] = std::minmax_element(hull.begin(), hull.end(), [](Point a, Point b) { return a.y < b.y; });
  const int     first = static_cast<int>(std::ceil(top->y));
  RunLengthMask rows = Filled({ 0, first, 1, static_cast<int>(std::ceil(bottom->y)) });
  for (std::size_t corner = 0; corner < hull.size(); ++corner)
  {
    const Point a = hull[corner];
    const Point b = hull[(corner + 1) % hull.size()];
    for (int y = static_cast<int>(std::ceil(std::min(a.y, b.y))); y < std::max(a.y, b.y); ++y)
    {
      // Edges that run down bound the right side.
      const double x = a.x + (y - a.y) * (b.x - a.x) / (b.y - a.y);
      if (b.y > a.y)
      {
        rows[y - first].end = static_cast<int>(std::floor(x)) + 1;
      }
      else
      {
        rows[y - first].begin = static_cast<int>(std::ceil(x));
      }
    }
  }
  return Normalized(std::move(rows));
}

std::vector<double>
NearestNeighbourDistances(std::vector<Point> points)
{
  std::sort(points.begin(), points.end(), [](Point a, Point b) { return std::tie(a.y, a.x) < std::tie(b.y, b.x); });
  const auto          count = static_cast<std::ptrdiff_t>(points.size());
  std::vector<double> distances;
  for (std::ptrdiff_t index = 0; index < count && count > 1; ++index)
  {
    double nearest = std::numeric_limits<double>::infinity();
    for (const int step : { -1, 1 })
    {
      for (std::ptrdiff_t other = index + step; other >= 0 && other < count; other += step)
      {
        const double down = std::pow(points[other].y - points[index].y, 2);
        if (down >= nearest)
        {
          break;
        }
        nearest = std::min(nearest, down + std::pow(points[other].x - points[index].x, 2));
      }
    }
    distances.push_back(std::sqrt(nearest));
  }
  return distances;
}
} // namespace microcalc
