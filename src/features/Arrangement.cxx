#include "features/Arrangement.h"

#include "kernels/DisjointSets.h"
#include "kernels/PointGrid.h"

namespace microcalc
{
namespace
{
constexpr double NeighbourhoodMm = 3;
/** A larger calcification counts as one of this radius, which bounds the search for neighbours. */
constexpr double LargestRadiusMm = 1;

class Discs
{
public:
  explicit Discs(const std::vector<ShapeStatistics> & figures)
  {
    for (const ShapeStatistics & figure : figures)
    {
      centres.push_back(figure.centre);
      m_Radii.push_back(std::min(LargestRadiusMm, std::sqrt(figure.area / Pi)));
    }
  }

  bool
  Touch(std::size_t a, std::size_t b, double growth) const
  {
    return Distance(centres[a], centres[b]) <= m_Radii[a] + m_Radii[b] + 2 * growth;
  }

  std::vector<Point> centres;

private:
  std::vector<double> m_Radii;
};

Topology
TopologyAt(const Discs & discs, double growth)
{
  const std::size_t count = discs.centres.size();
  const double      share = 1 / static_cast<double>(count);
  const double      reach = 2 * (growth + LargestRadiusMm);
  const PointGrid   grid(discs.centres, { reach, reach });
  DisjointSets      sets(count);
  Topology          topology{ 0, 0, 0 };

  for (std::size_t a = 0; a < count; ++a)
  {
    grid.ForEachNear(discs.centres[a], [&](std::size_t b) {
      if (b != a && discs.Touch(a, b, growth))
      {
        topology.meanDegree += share;
        sets.Join(a, b);
      }
    });
  }
  std::size_t         components = 0;
  const auto          componentOf = std::move(sets).Number(components);
  std::vector<double> shares(components);
  for (const auto component : componentOf)
  {
    shares[component] += share;
  }
  topology.components = static_cast<double>(components);
  topology.largestShare = statistics::Quantile(shares, 1);
  return topology;
}
} // namespace

Arrangement::Arrangement(const Measurements & measured)
{
  if (measured.figures.empty())
  {
    return;
  }
  const Discs discs(measured.figures);
  std::transform(TopologyRadiiMm.begin(), TopologyRadiiMm.end(), topologies.begin(), [&](double growth) {
    return TopologyAt(discs, growth);
  });

  const PointGrid grid(discs.centres, { NeighbourhoodMm, NeighbourhoodMm });
  for (const ShapeStatistics & figure : measured.figures)
  {
    // The mean of the doubled bearings is long where the neighbours lie on one line.
    Point  bearings;
    double neighbours = 0;
    grid.ForEachNear(figure.centre, [&](std::size_t other) {
      const Point  step{ discs.centres[other].x - figure.centre.x, discs.centres[other].y - figure.centre.y };
      const double square = step.x * step.x + step.y * step.y;
      if (square > 0 && square <= NeighbourhoodMm * NeighbourhoodMm)
      {
        bearings = { bearings.x + (step.x * step.x - step.y * step.y) / square,
                     bearings.y + 2 * step.x * step.y / square };
        ++neighbours;
      }
    });
    if (neighbours >= 2)
    {
      linearities.push_back((bearings.x * bearings.x + bearings.y * bearings.y - neighbours) /
                            (neighbours * (neighbours - 1)));
      const double along =
        bearings.x * std::cos(2 * figure.ellipse.angle) + bearings.y * std::sin(2 * figure.ellipse.angle);
      alignments.push_back((1 - 1 / figure.ellipse.Elongation()) * along / neighbours);
    }
  }
}
} // namespace microcalc
