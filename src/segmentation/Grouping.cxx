#include "kernels/DisjointSets.h"
#include "kernels/PointGrid.h"
#include "microcalc/ShapeAlgebra.h"
#include "microcalc/Stages.h"

#include <numeric>

namespace microcalc
{
namespace
{
/** Two kinds of cluster: how far they spread, and how much denser calcifications lie at their hearts than elsewhere. */
constexpr double TightSpreadMm = 2.5;
constexpr double TightDensity = 7;
constexpr double WideSpreadMm = 6;
constexpr double WideDensity = 2.5;
/** The evidence that gives a confidence of one half. */
constexpr double EvenEvidence = 4.5;
constexpr double CoarseMm2 = 1.5;

/** The calcifications, followed by the spots that were too faint to outline. */
class Witnesses
{
public:
  Witnesses(const Detection & detection, Spacing spacing)
    : objects(Objects(detection.calcifications))
    , m_Weights(objects.size(), -1)
  {
    for (const Shape & object : objects)
    {
      const Point centre = Centroid(object);
      positions.push_back({ centre.x * spacing.x, centre.y * spacing.y });
    }
    const Shape &   runs = detection.calcifications;
    const Labelling labelling = Label(runs);
    for (const Spot & spot : detection.spots)
    {
      if (const Run * run = RunAt(runs, spot.x, spot.y))
      {
        double & weight = m_Weights[labelling.objectOfRun[run - runs.data()]];
        weight = std::max(weight, spot.probability);
      }
      else
      {
        positions.push_back({ spot.x * spacing.x, spot.y * spacing.y });
        m_Weights.push_back(spot.probability);
      }
    }
    std::replace(m_Weights.begin(), m_Weights.end(), -1.0, 1.0);
    m_Grid = PointGrid(positions, { 2.5 * WideSpreadMm, 2.5 * WideSpreadMm });
    DiscountCoarse(spacing);
  }

  /** The log likelihood ratio of a cluster centred among some calcifications, against tissue with stray spots. */
  double
  Evidence(const std::vector<std::size_t> & members) const
  {
    // More than these would all lie near one that is tried.
    const std::size_t  step = 1 + members.size() / 300;
    std::vector<Point> centres;
    for (std::size_t a = 0; a < members.size(); a += step)
    {
      for (std::size_t b = a; b < (members.size() < 12 ? members.size() : a + 1); ++b)
      {
        const Point from = positions[members[a]];
        const Point to = positions[members[b]];
        centres.push_back({ (from.x + to.x) / 2, (from.y + to.y) / 2 });
      }
    }
    double best = 0;
    for (const Point & centre : centres)
    {
      double tight = 0;
      double wide = 0;
      m_Grid.ForEachNear(centre, [&](std::size_t other) {
        const double distance = Distance(centre, positions[other]);
        const auto   term = [&](double density, double spread) {
          return distance < 2.5 * spread ? std::log1p(density * std::exp(-0.5 * std::pow(distance / spread, 2))) : 0;
        };
        tight += term(TightDensity * m_Weights[other], TightSpreadMm);
        // Over so wide an area, faint spots would add up by chance.
        wide += term(WideDensity * m_Weights[other] * m_Weights[other], WideSpreadMm);
      });
      best = std::max({ best, tight, wide });
    }
    return best;
  }

  std::vector<Shape> objects;
  std::vector<Point> positions;

private:
  /** A coarse calcification is little sign of a cluster, and the peaks at its rim are none. */
  void
  DiscountCoarse(Spacing spacing)
  {
    for (std::size_t object = 0; object < objects.size(); ++object)
    {
      if (const double area = static_cast<double>(Area(objects[object])) * spacing.x * spacing.y; area > CoarseMm2)
      {
        const double reach = std::sqrt(area / 3) + 1;
        m_Grid.ForEachNear(positions[object], [&](std::size_t other) {
          m_Weights[other] *= other == object ? 0.3 : Distance(positions[object], positions[other]) < reach ? 0.1 : 1;
        });
      }
    }
  }

  std::vector<double> m_Weights;
  PointGrid           m_Grid{ {}, {} };
};

struct Group
{
  std::vector<std::size_t> members;
  double                   evidence = 0;
};

bool
StandsAlone(const Group & group)
{
  return group.evidence >= EvenEvidence && group.members.size() >= 3;
}

/** Joins the chosen objects that lie within some distance of each other. */
void
LinkWithin(const Witnesses & witnesses, const std::vector<std::size_t> & chosen, double mm, DisjointSets & sets)
{
  std::vector<Point> positions(chosen.size());
  std::transform(
    chosen.begin(), chosen.end(), positions.begin(), [&](std::size_t i) { return witnesses.positions[i]; });
  const PointGrid grid(positions, { mm, mm });
  for (std::size_t a = 0; a < chosen.size(); ++a)
  {
    grid.ForEachNear(positions[a], [&](std::size_t b) {
      if (b < a && Distance(positions[a], positions[b]) <= mm)
      {
        sets.Join(chosen[a], chosen[b]);
      }
    });
  }
}

std::vector<Group>
GroupsOf(const Witnesses & witnesses, DisjointSets sets)
{
  std::size_t        count = 0;
  const auto         groupOf = std::move(sets).Number(count);
  std::vector<Group> groups(count);
  for (std::size_t object = 0; object < groupOf.size(); ++object)
  {
    groups[groupOf[object]].members.push_back(object);
  }
  for (Group & group : groups)
  {
    group.evidence = witnesses.Evidence(group.members);
  }
  return groups;
}

/** Clusters that stand on their own reach twice as far, so that a segment with gaps in it is one finding. */
std::vector<Group>
LinkedGroups(const Witnesses & witnesses, double linkMm)
{
  std::vector<std::size_t> chosen(witnesses.objects.size());
  std::iota(chosen.begin(), chosen.end(), 0);
  DisjointSets sets(chosen.size());
  LinkWithin(witnesses, chosen, linkMm, sets);
  chosen.clear();
  for (const Group & group : GroupsOf(witnesses, sets))
  {
    if (StandsAlone(group))
    {
      chosen.insert(chosen.end(), group.members.begin(), group.members.end());
    }
  }
  LinkWithin(witnesses, chosen, 2 * linkMm, sets);
  return GroupsOf(witnesses, std::move(sets));
}

/** What a reader meant by a region: the clusters that a search would report there, without the strays that a loose
 * outline takes in. If there is none, everything counts. */
Group
MarkedGroup(const std::vector<Group> & groups, bool mayDropStrays)
{
  const bool any = mayDropStrays && std::any_of(groups.begin(), groups.end(), StandsAlone);
  Group      marked;
  for (const Group & group : groups)
  {
    if (!any || StandsAlone(group))
    {
      marked.members.insert(marked.members.end(), group.members.begin(), group.members.end());
      marked.evidence = std::max(marked.evidence, group.evidence);
    }
  }
  return marked;
}

Cluster
ClusterOf(const Witnesses & witnesses, const Group & group)
{
  Shape runs;
  for (const std::size_t member : group.members)
  {
    runs.insert(runs.end(), witnesses.objects[member].begin(), witnesses.objects[member].end());
  }
  const double odds = std::pow(group.evidence / EvenEvidence, 4);
  return { Normalized(std::move(runs)), odds / (1 + odds) };
}
} // namespace

std::vector<Cluster>
GroupCalcifications(const Detection & detection, Spacing spacing, const GroupingSettings & settings)
{
  const Witnesses          witnesses(detection, spacing);
  const std::vector<Group> groups = LinkedGroups(witnesses, settings.linkMm);
  if (settings.marked)
  {
    // Outlines that come with no probabilities are someone's own choice, and none is dropped.
    return { ClusterOf(witnesses, MarkedGroup(groups, !detection.spots.empty())) };
  }
  std::vector<Cluster> clusters;
  for (const Group & group : groups)
  {
    if (group.members.size() >= settings.minObjects)
    {
      clusters.push_back(ClusterOf(witnesses, group));
    }
  }
  std::stable_sort(
    clusters.begin(), clusters.end(), [](const Cluster & a, const Cluster & b) { return a.confidence > b.confidence; });
  return clusters;
}
} // namespace microcalc
