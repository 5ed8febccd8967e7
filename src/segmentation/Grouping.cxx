#include "segmentation/Grouping.h"

#include "kernels/DisjointSets.h"
#include "kernels/PointGrid.h"
#include "kernels/Statistics.h"

#include <cmath>
#include <numeric>

namespace microcalc
{
namespace
{
/** Kinds of cluster: how far they spread, and how much denser calcifications lie at their centres than elsewhere.
 */
constexpr double CloseSpreadMm = 1;
constexpr double TightSpreadMm = 2.5;
constexpr double TightDensity = 7;
constexpr double WideSpreadMm = 6;
constexpr double WideDensity = 2.5;

/** Plain tissue has a stray doubtful speck, so a marked region is empty if its probabilities sum to less. */
constexpr double LeastExpectedCount = 0.15;

constexpr ConfidenceInputs ConfidenceWeights = {
#include "../../models/confidence.inc"
};

/** The calcifications that are kept, followed by the others. */
class Candidates
{
public:
  Candidates(const std::vector<Calcification> & all, Spacing spacing)
  {
    for (const bool wanted : { true, false })
    {
      for (const Calcification & one : all)
      {
        if (one.isKept == wanted)
        {
          objects.push_back(&one);
          positions.push_back(InMillimetres(one.centre, spacing));
        }
      }
      kept = wanted ? objects.size() : kept;
    }
    std::vector<Point> places;
    for (std::size_t index = 0; index < objects.size(); ++index)
    {
      const Calcification & one = *objects[index];
      if (one.kind == CalcificationKind::Speck || one.kind == CalcificationKind::Rod)
      {
        places.push_back(positions[index]);
        m_Parts.push_back({ positions[index], &one, 0 });
        continue;
      }
      // What is large is near wherever any of it is.
      const std::size_t parts = std::min(one.pixels.size(), 1 + static_cast<std::size_t>(one.lengthMm));
      for (std::size_t part = 0; part < parts; ++part)
      {
        const Run & run = one.pixels[(2 * part + 1) * one.pixels.size() / (2 * parts)];
        const Point middle{ (run.begin + run.end - 1) * spacing.x / 2, run.y * spacing.y };
        places.push_back(one.lengthMm < 4 ? positions[index] : middle);
        m_Parts.push_back({ places.back(), &one, one.areaMm2 / static_cast<double>(parts) });
      }
    }
    m_Grid = PointGrid(places, { 2.5 * WideSpreadMm, 2.5 * WideSpreadMm });
  }

  /** At the centre among some calcifications that looks most like a cluster's. */
  ConfidenceInputs
  Describe(const std::vector<std::size_t> & members) const
  {
    // More than these would all lie near one that is tried.
    const std::size_t step = 1 + members.size() / 300;
    ConfidenceInputs  best{};
    for (std::size_t a = 0; a < members.size(); a += step)
    {
      for (std::size_t b = a; b < (members.size() < 12 ? members.size() : a + 1); ++b)
      {
        const Point            from = positions[members[a]];
        const Point            to = positions[members[b]];
        const ConfidenceInputs inputs = InputsAt({ (from.x + to.x) / 2, (from.y + to.y) / 2 });
        best = best[0] == 0 || inputs[1] + inputs[2] > best[1] + best[2] ? inputs : best;
      }
    }
    return best;
  }

  std::vector<const Calcification *> objects;
  std::vector<Point>                 positions;
  std::size_t                        kept = 0;

private:
  /** The first sums are log likelihood ratios of a cluster with this centre, against tissue with stray specks. */
  ConfidenceInputs
  InputsAt(Point centre) const
  {
    double tight = 0;
    double close = 0;
    double wide = 0;
    double specks = 0;
    double coarse = 0;
    double vascular = 0;
    m_Grid.ForEachNear(centre, [&](std::size_t other) {
      const Calcification & one = *m_Parts[other].whole;
      const double          distance = Distance(centre, m_Parts[other].place);
      if (distance > 2.5 * WideSpreadMm)
      {
        return;
      }
      const double near = one.probability * std::exp(-0.5 * std::pow(distance / TightSpreadMm, 2));
      const double around = one.probability * std::exp(-0.5 * std::pow(distance / WideSpreadMm, 2));
      if (one.kind == CalcificationKind::Coarse || one.kind == CalcificationKind::Vascular)
      {
        (one.kind == CalcificationKind::Coarse ? coarse : vascular) += near * m_Parts[other].areaMm2;
        return;
      }
      // A rod stands for the specks that would fill it.
      const double count = std::clamp(one.lengthMm, 1.0, 3.0);
      tight += count * std::log1p(TightDensity * near);
      // Over so wide an area, faint specks would add up by chance.
      wide += count * std::log1p(WideDensity * one.probability * around);
      close +=
        count * std::log1p(TightDensity * one.probability * std::exp(-0.5 * std::pow(distance / CloseSpreadMm, 2)));
      specks += count * near;
    });
    const auto share = [&](double areaMm2) { return std::sqrt(areaMm2) / (std::sqrt(areaMm2) + specks + 0.1); };
    return { 1, std::log1p(tight), std::log1p(wide), std::log1p(close), share(coarse), share(vascular) };
  }

  struct Part
  {
    Point                 place;
    const Calcification * whole;
    double                areaMm2;
  };

  std::vector<Part> m_Parts;
  PointGrid         m_Grid{ {}, {} };
};

struct Group
{
  std::vector<std::size_t> members;
  ConfidenceInputs         inputs{};
  double                   confidence = 0;
};

bool
StandsAlone(const Group & group)
{
  return group.confidence >= DefaultMinConfidence && group.members.size() >= 3;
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

DisjointSets
LinkKept(const Candidates & candidates, double mm)
{
  std::vector<std::size_t> kept(candidates.kept);
  std::iota(kept.begin(), kept.end(), 0);
  DisjointSets sets(kept.size());
  LinkWithin(candidates, kept, mm, sets);
  return sets;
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
    group.inputs = candidates.Describe(group.members);
    group.confidence = statistics::Logistic(
      std::inner_product(group.inputs.begin(), group.inputs.end(), ConfidenceWeights.begin(), 0.0));
  }
  return groups;
}

/** Clusters that stand on their own reach twice as far, so that a segment with gaps in it is one finding. */
std::vector<Group>
LinkedGroups(const Candidates & candidates, double linkMm)
{
  DisjointSets             sets = LinkKept(candidates, linkMm);
  std::vector<std::size_t> chosen;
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
MarkedGroup(const Candidates & candidates, const std::vector<Group> & groups, bool mayDropStrays)
{
  const bool any = mayDropStrays && std::any_of(groups.begin(), groups.end(), StandsAlone);
  Group      marked;
  for (const Group & group : groups)
  {
    if (!any || StandsAlone(group))
    {
      marked.members.insert(marked.members.end(), group.members.begin(), group.members.end());
      marked.confidence = std::max(marked.confidence, group.confidence);
    }
  }
  double expected = 0;
  for (const std::size_t member : marked.members)
  {
    expected += candidates.objects[member]->probability;
  }
  return expected >= LeastExpectedCount ? marked : Group();
}

Finding
FindingOfGroup(const Candidates & candidates, Group group)
{
  std::sort(group.members.begin(), group.members.end());
  std::vector<Calcification> members(group.members.size());
  std::transform(group.members.begin(), group.members.end(), members.begin(), [&](std::size_t member) {
    return *candidates.objects[member];
  });
  Finding finding = FindingOf(std::move(members));
  finding.confidence = group.confidence;
  return finding;
}
} // namespace

std::vector<ConfidenceInputs>
DescribeGroups(const std::vector<Calcification> & calcifications, Spacing spacing)
{
  const Candidates              candidates(calcifications, spacing);
  const GroupingSettings        usual;
  std::vector<ConfidenceInputs> inputs;
  for (const Group & group : GroupsOf(candidates, LinkKept(candidates, usual.linkMm)))
  {
    inputs.insert(inputs.end(), group.members.size() >= usual.minObjects ? 1 : 0, group.inputs);
  }
  return inputs;
}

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
      std::any_of(calcifications.begin(), calcifications.end(), [](auto & one) { return one.isDetected; });
    return { FindingOfGroup(candidates, MarkedGroup(candidates, groups, detected)) };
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
