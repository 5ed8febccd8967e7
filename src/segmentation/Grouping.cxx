#include "kernels/DisjointSets.h"
#include "kernels/PointGrid.h"
#include "microcalc/detail/Stages.h"

#include <cmath>
#include <numeric>

namespace microcalc
{
namespace
{
/** Two kinds of cluster: how far they spread, and how much denser calcifications lie at their centres than elsewhere.
 */
constexpr double TightSpreadMm = 2.5;
constexpr double TightDensity = 7;
constexpr double WideSpreadMm = 6;
constexpr double WideDensity = 2.5;
/** The evidence that gives a confidence of one half. */
constexpr double EvenEvidence = 4.5;

/** The calcifications with outlines, followed by the faint ones. */
class Candidates
{
public:
  Candidates(const std::vector<Calcification> & all, Spacing spacing)
  {
    for (const bool faint : { false, true })
    {
      for (const Calcification & one : all)
      {
        if ((one.kind == CalcificationKind::Faint) == faint)
        {
          objects.insert(objects.end(), faint ? 0 : 1, &one);
          positions.push_back({ one.centre.x * spacing.x, one.centre.y * spacing.y });
          m_Weights.push_back(one.probability);
        }
      }
    }
    m_Grid = PointGrid(positions, { 2.5 * WideSpreadMm, 2.5 * WideSpreadMm });
    DiscountCoarse();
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

  std::vector<const Calcification *> objects;
  std::vector<Point>                 positions;

private:
  /** A coarse calcification is little sign of a cluster, and the peaks at its rim are none. */
  void
  DiscountCoarse()
  {
    for (std::size_t object = 0; object < objects.size(); ++object)
    {
      if (objects[object]->kind == CalcificationKind::Coarse)
      {
        const double reach = std::sqrt(objects[object]->areaMm2 / 3) + 1;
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
LinkWithin(const Candidates & candidates, const std::vector<std::size_t> & chosen, double mm, DisjointSets & sets)
{
  std::vector<Point> positions(chosen.size());
  std::transform(
    chosen.begin(), chosen.end(), positions.begin(), [&](std::size_t i) { return candidates.positions[i]; });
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
GroupsOf(const Candidates & candidates, DisjointSets sets)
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
    group.evidence = candidates.Evidence(group.members);
  }
  return groups;
}

/** Clusters that stand on their own reach twice as far, so that a segment with gaps in it is one finding. */
std::vector<Group>
LinkedGroups(const Candidates & candidates, double linkMm)
{
  std::vector<std::size_t> chosen(candidates.objects.size());
  std::iota(chosen.begin(), chosen.end(), 0);
  DisjointSets sets(chosen.size());
  LinkWithin(candidates, chosen, linkMm, sets);
  chosen.clear();
  for (const Group & group : GroupsOf(candidates, sets))
  {
    if (StandsAlone(group))
    {
      chosen.insert(chosen.end(), group.members.begin(), group.members.end());
    }
  }
  LinkWithin(candidates, chosen, 2 * linkMm, sets);
  return GroupsOf(candidates, std::move(sets));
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

Finding
FindingOfGroup(const Candidates & candidates, Group group)
{
  std::sort(group.members.begin(), group.members.end());
  std::vector<Calcification> members(group.members.size());
  std::transform(group.members.begin(), group.members.end(), members.begin(), [&](std::size_t member) {
    return *candidates.objects[member];
  });
  Finding      finding = FindingOf(std::move(members));
  const double odds = std::pow(group.evidence / EvenEvidence, 4);
  finding.confidence = odds / (1 + odds);
  return finding;
}
} // namespace

std::vector<Finding>
GroupCalcifications(const std::vector<Calcification> & calcifications,
                    Spacing                            spacing,
                    const GroupingSettings &           settings)
{
  const Candidates         candidates(calcifications, spacing);
  const std::vector<Group> groups = LinkedGroups(candidates, settings.linkMm);
  if (settings.marked)
  {
    // Outlines that come with no probabilities are someone's own choice, and none is dropped.
    const bool detected =
      std::any_of(calcifications.begin(), calcifications.end(), [](auto & one) { return one.peak; });
    return { FindingOfGroup(candidates, MarkedGroup(groups, detected)) };
  }
  std::vector<Finding> clusters;
  for (const Group & group : groups)
  {
    if (group.members.size() >= settings.minObjects)
    {
      clusters.push_back(FindingOfGroup(candidates, group));
    }
  }
  std::stable_sort(
    clusters.begin(), clusters.end(), [](const Finding & a, const Finding & b) { return a.confidence > b.confidence; });
  return clusters;
}
} // namespace microcalc
