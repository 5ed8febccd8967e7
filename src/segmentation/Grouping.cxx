#include "kernels/DisjointSets.h"
#include "kernels/PointGrid.h"
#include "microcalc/ShapeAlgebra.h"
#include "microcalc/Stages.h"

namespace microcalc
{
std::vector<Cluster>
GroupCalcifications(const Detection & detection, Spacing spacing, const GroupingSettings & settings)
{
  const std::vector<Shape> objects = Objects(detection.calcifications);
  std::vector<Point>       centres;
  std::vector<double>      probabilities;
  for (const Shape & object : objects)
  {
    const Point centre = Centroid(object);
    centres.push_back({ centre.x * spacing.x, centre.y * spacing.y });
    double probability = 0;
    for (const Spot & spot : detection.spots)
    {
      probability = Contains(object, spot.x, spot.y) ? std::max(probability, spot.probability) : probability;
    }
    probabilities.push_back(probability > 0 ? probability : 1);
  }
  DisjointSets    sets(objects.size());
  const PointGrid grid(centres, { settings.linkMm, settings.linkMm });
  for (std::size_t a = 0; a < objects.size(); ++a)
  {
    grid.ForEachNear(centres[a], [&](std::size_t b) {
      if (std::hypot(centres[a].x - centres[b].x, centres[a].y - centres[b].y) <= settings.linkMm)
      {
        sets.Join(a, b);
      }
    });
    if (settings.marked)
    {
      sets.Join(0, a);
    }
  }
  std::size_t                           count = 0;
  const auto                            groupOf = std::move(sets).Number(count);
  std::vector<std::vector<std::size_t>> groups(settings.marked ? 1 : count);
  for (std::size_t object = 0; object < objects.size(); ++object)
  {
    groups[groupOf[object]].push_back(object);
  }
  std::vector<Cluster> clusters;
  for (const auto & group : groups)
  {
    if (group.size() >= settings.minObjects || settings.marked)
    {
      Cluster cluster;
      double  expected = 0;
      for (const std::size_t object : group)
      {
        cluster.calcifications.insert(cluster.calcifications.end(), objects[object].begin(), objects[object].end());
        expected += probabilities[object];
      }
      cluster.calcifications = Normalized(std::move(cluster.calcifications));
      cluster.confidence = expected * expected / (expected * expected + 9);
      clusters.push_back(std::move(cluster));
    }
  }
  std::stable_sort(
    clusters.begin(), clusters.end(), [](const Cluster & a, const Cluster & b) { return a.confidence > b.confidence; });
  return clusters;
}
} // namespace microcalc
