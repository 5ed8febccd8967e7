#include "microcalc/detail/Bands.h"
#include "kernels/PointGrid.h"
#include "microcalc/detail/MaskAlgebra.h"
#include "microcalc/detail/Stages.h"

namespace microcalc
{
namespace
{
/** From the patch's corner. */
std::vector<Point>
ObjectCentroids(const RunLengthMask & shape, const Labelling & labelling, const Box & patch)
{
  std::vector<Point>  centroids(labelling.objects);
  std::vector<double> areas(labelling.objects);
  for (std::size_t index = 0; index < shape.size(); ++index)
  {
    const Run &  run = shape[index];
    const auto   object = labelling.objectOfRun[index];
    const double length = run.end - run.begin;
    centroids[object].x += length * (0.5 * (run.begin + run.end - 1) - patch.left);
    centroids[object].y += length * (run.y - patch.top);
    areas[object] += length;
  }
  for (std::size_t object = 0; object < areas.size(); ++object)
  {
    centroids[object] = { centroids[object].x / areas[object], centroids[object].y / areas[object] };
  }
  return centroids;
}

/** Whether some square holds a point and enough of its neighbours, which include the point itself. */
bool
AnySquareHolds(Point point, std::vector<Point> neighbours, Point side, std::size_t least)
{
  std::sort(neighbours.begin(), neighbours.end(), [](Point a, Point b) { return a.y < b.y; });
  // A square can slide right and down until its left and top edges meet points, and lose none.
  std::vector<double> strip;
  for (const Point & left : neighbours)
  {
    if (left.x > point.x)
    {
      continue;
    }
    strip.clear();
    for (const Point & other : neighbours)
    {
      if (other.x >= left.x && other.x - left.x <= side.x)
      {
        strip.push_back(other.y);
      }
    }
    for (std::size_t top = 0; top + least <= strip.size() && strip[top] <= point.y; ++top)
    {
      if (strip[top + least - 1] - strip[top] <= side.y)
      {
        return true;
      }
    }
  }
  return false;
}

/** The part of a shape in a region, eroded by 2 x 2. */
RunLengthMask
ErodedWithin(const RunLengthMask & shape, const RunLengthMask & region, const Box & patch, const Threads & threads)
{
  return Concatenated(MapBands(threads, patch.Height(), [&](int top, int bottom) {
    const Box band{ patch.left, patch.top + top, patch.right, patch.top + bottom };
    const Box withNextRow{ band.left, band.top, band.right, std::min(patch.bottom, band.bottom + 1) };
    return Clipped(ErodedBySquare(Intersection(shape, Clipped(region, withNextRow)), 0, 1, withNextRow), band);
  }));
}

/** The paper's step: remove objects of one or two pixels, and erode by 2 x 2. */
RunLengthMask
CleanedAndEroded(const RunLengthMask & candidates,
                 const RunLengthMask & region,
                 const Box &           patch,
                 const Threads &       threads)
{
  // Erosion removes so small an object anyway, unless the last row or column shields it. Labelling only the strips
  // along those edges spares labelling every speck of noise.
  const Box           inner{ patch.left, patch.top, patch.right - 3, patch.bottom - 3 };
  const Box           allButLast{ patch.left, patch.top, patch.right - 1, patch.bottom - 1 };
  const RunLengthMask strips =
    WithoutObjectsSmallerThan(Intersection(candidates, Intersection(region, Complement(Filled(inner), patch))), 3);
  RunLengthMask allowed = Filled(allButLast);
  allowed.insert(allowed.end(), strips.begin(), strips.end());
  return Intersection(ErodedWithin(candidates, region, patch, threads), Normalized(std::move(allowed)));
}
} // namespace

RunLengthMask
ApplyClusterRule(const RunLengthMask &       candidates,
                 const RunLengthMask &       region,
                 const ClusterRuleSettings & settings,
                 const Threads &             threads)
{
  const Box           patch = BoundingBox(region);
  const RunLengthMask shape =
    settings.erode ? CleanedAndEroded(candidates, region, patch, threads) : Intersection(candidates, region);
  const Labelling          labelling = Label(shape);
  const std::vector<Point> centroids = ObjectCentroids(shape, labelling, patch);
  const Point              side{ 1.0 * settings.width, 1.0 * settings.height };
  const PointGrid          blocks(centroids, side);

  std::vector<bool> keep(centroids.size());
  for (std::size_t object = 0; object < centroids.size(); ++object)
  {
    const Point point = centroids[object];
    keep[object] = blocks.Cell(point).size() >= settings.minObjects;
    if (!keep[object] && settings.rule == ClusterRule::Sliding)
    {
      std::vector<Point> neighbours;
      blocks.ForEachNear(point, [&](std::size_t other) {
        if (std::abs(centroids[other].x - point.x) <= side.x && std::abs(centroids[other].y - point.y) <= side.y)
        {
          neighbours.push_back(centroids[other]);
        }
      });
      keep[object] = AnySquareHolds(point, std::move(neighbours), side, settings.minObjects);
    }
  }
  return Selected(shape, labelling, keep);
}
} // namespace microcalc
