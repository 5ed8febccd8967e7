#include "segmentation/Arteries.h"

#include "kernels/DisjointSets.h"
#include "kernels/PointGrid.h"
#include "microcalc/detail/Stages.h"

#include <map>
#include <tuple>

namespace microcalc
{
namespace
{
/** Wider than an artery, so that its two walls give one centre line. */
constexpr double NodeRadiusMm = 3;
/** A longer gap is not counted as calcified. */
constexpr double LongestGapMm = 3;
constexpr double ShortestArteryMm = 2;

/** The calcium of a stretch of an artery. */
struct Node
{
  Point              centre;
  std::vector<Point> points;

  /** How far its calcium reaches from its centre in some direction. */
  double
  Reach(Point direction) const
  {
    double reach = 0;
    for (const Point & at : points)
    {
      reach = std::max(reach, (at.x - centre.x) * direction.x + (at.y - centre.y) * direction.y);
    }
    return reach;
  }

  /** The length of calcium that lies along its principal axis. */
  double
  Length() const
  {
    Point moments;
    for (const Point & at : points)
    {
      const Point offset{ at.x - centre.x, at.y - centre.y };
      moments = { moments.x + offset.x * offset.x - offset.y * offset.y, moments.y + 2 * offset.x * offset.y };
    }
    const double angle = std::atan2(moments.y, moments.x) / 2;
    return Reach({ std::cos(angle), std::sin(angle) }) + Reach({ -std::cos(angle), -std::sin(angle) });
  }
};

/** Each point goes to the nearest of some seeds, which are no nearer to each other than the radius. */
std::vector<Node>
NodesOf(const std::vector<Point> & points)
{
  const PointGrid          grid(points, { NodeRadiusMm, NodeRadiusMm });
  std::vector<double>      distances(points.size(), NodeRadiusMm);
  std::vector<std::size_t> nodeOf(points.size());
  std::size_t              count = 0;
  for (std::size_t seed = 0; seed < points.size(); ++seed)
  {
    if (distances[seed] >= NodeRadiusMm)
    {
      grid.ForEachNear(points[seed], [&](std::size_t other) {
        if (const double distance = Distance(points[seed], points[other]); distance < distances[other])
        {
          std::tie(distances[other], nodeOf[other]) = std::pair(distance, count);
        }
      });
      ++count;
    }
  }
  std::vector<Node> nodes(count);
  for (std::size_t index = 0; index < points.size(); ++index)
  {
    Node & node = nodes[nodeOf[index]];
    node.points.push_back(points[index]);
    const auto size = static_cast<double>(node.points.size());
    node.centre = { node.centre.x + (points[index].x - node.centre.x) / size,
                    node.centre.y + (points[index].y - node.centre.y) / size };
  }
  return nodes;
}

/** The length of a minimum spanning forest along the middle of some calcium, out to its ends. */
double
CentreLineMm(const std::vector<const Calcification *> & plaques, Spacing spacing)
{
  std::vector<Point> points;
  for (const Calcification * one : plaques)
  {
    for (const Run & run : one->pixels)
    {
      for (int x = run.begin; x < run.end; ++x)
      {
        points.push_back({ x * spacing.x, run.y * spacing.y });
      }
    }
  }
  const std::vector<Node> nodes = NodesOf(points);
  std::vector<Point>      centres(nodes.size());
  std::transform(nodes.begin(), nodes.end(), centres.begin(), [](const Node & node) { return node.centre; });
  const auto direction = [&](std::size_t from, std::size_t to) {
    const double apart = Distance(centres[from], centres[to]) + 1e-9;
    return Point{ (centres[to].x - centres[from].x) / apart, (centres[to].y - centres[from].y) / apart };
  };

  std::vector<std::tuple<double, std::size_t, std::size_t>> edges;
  const PointGrid grid(centres, { 2 * NodeRadiusMm + LongestGapMm, 2 * NodeRadiusMm + LongestGapMm });
  for (std::size_t a = 0; a < nodes.size(); ++a)
  {
    grid.ForEachNear(centres[a], [&](std::size_t b) {
      const double apart = Distance(centres[a], centres[b]);
      if (b < a && apart - nodes[a].Reach(direction(a, b)) - nodes[b].Reach(direction(b, a)) <= LongestGapMm)
      {
        edges.emplace_back(apart, a, b);
      }
    });
  }
  std::sort(edges.begin(), edges.end());

  double                                length = 0;
  DisjointSets                          sets(nodes.size());
  std::vector<std::vector<std::size_t>> neighbours(nodes.size());
  for (const auto & [apart, a, b] : edges)
  {
    if (sets.Root(a) != sets.Root(b))
    {
      sets.Join(a, b);
      neighbours[a].push_back(b);
      neighbours[b].push_back(a);
      length += apart;
    }
  }
  for (std::size_t node = 0; node < nodes.size(); ++node)
  {
    length += neighbours[node].empty() ? nodes[node].Length() : 0;
    length += neighbours[node].size() == 1 ? nodes[node].Reach(direction(neighbours[node].front(), node)) : 0;
  }
  return length;
}
} // namespace

std::vector<Point>
PositionsMm(const std::vector<Detection> & detections, Spacing spacing)
{
  std::vector<Point> positions;
  positions.reserve(detections.size());
  for (const Detection & one : detections)
  {
    positions.push_back(InMillimetres(one.calcification.centre, spacing));
  }
  return positions;
}

void
MarkArteries(std::vector<Detection> & detections, Spacing spacing)
{
  const std::vector<Point> positions = PositionsMm(detections, spacing);
  constexpr double         reachMm = 8;
  const PointGrid          grid(positions, { reachMm, reachMm });
  std::vector<bool>        vascular(detections.size());
  for (std::size_t index = 0; index < detections.size(); ++index)
  {
    // One plaque can pass for a calcification, but not all of those along an artery.
    double all = 1e-9;
    double plaques = 0;
    grid.ForEachNear(positions[index], [&](std::size_t other) {
      const Calcification & one = detections[other].calcification;
      const double          gap = std::max(0.0, Distance(positions[index], positions[other]) - one.lengthMm / 2);
      const double          weight = one.probability * std::sqrt(one.areaMm2) * std::exp(-gap * gap / 8);
      all += weight;
      plaques += weight * detections[other].Of(CalcificationKind::Vascular);
    });
    vascular[index] = 0.7 * plaques / all + 0.3 * detections[index].Of(CalcificationKind::Vascular) > 0.4;
  }

  DisjointSets sets(detections.size());
  for (std::size_t index = 0; index < detections.size(); ++index)
  {
    grid.ForEachNear(positions[index], [&](std::size_t other) {
      if (vascular[index] && vascular[other] && Distance(positions[index], positions[other]) < reachMm)
      {
        sets.Join(index, other);
      }
    });
  }
  std::map<std::size_t, std::vector<const Calcification *>> arteries;
  for (std::size_t index = 0; index < detections.size(); ++index)
  {
    if (vascular[index] && detections[index].calcification.probability >= CountedProbability)
    {
      arteries[sets.Root(index)].push_back(&detections[index].calcification);
    }
  }
  for (auto & [root, plaques] : arteries)
  {
    plaques.resize(CentreLineMm(plaques, spacing) >= ShortestArteryMm ? plaques.size() : 0);
  }
  for (std::size_t index = 0; index < detections.size(); ++index)
  {
    if (vascular[index] && !arteries[sets.Root(index)].empty())
    {
      detections[index].calcification.kind = CalcificationKind::Vascular;
    }
  }
}

Burden
MeasureBurden(const std::vector<Calcification> & calcifications, Spacing spacing)
{
  Burden                             burden;
  std::vector<const Calcification *> plaques;
  for (const Calcification & one : calcifications)
  {
    if (one.probability >= CountedProbability)
    {
      const bool inArtery = one.kind == CalcificationKind::Vascular;
      plaques.insert(plaques.end(), inArtery ? 1 : 0, &one);
      burden.calcificationCount += inArtery ? 0 : 1;
      (inArtery ? burden.arterialAreaMm2 : burden.calcifiedAreaMm2) += one.areaMm2;
    }
  }
  burden.arterialLengthMm = CentreLineMm(plaques, spacing);
  return burden;
}
} // namespace microcalc
