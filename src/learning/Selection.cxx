#include "learning/Selection.h"

#include "learning/Arithmetic.h"

#include <algorithm>
#include <map>

namespace microcalc
{
namespace
{
/** A feature as bins 0 to count - 1. Bin `count` holds its missing values. */
struct Binned
{
  Indices     bins;
  std::size_t count = 0;
};

/** Fayyad and Irani's cuts, by minimum description length. Gives new bins to the rows order[first] to order[last - 1].
 */
void
AssignBins(const Dataset & data,
           std::size_t     feature,
           const Indices & order,
           std::size_t     first,
           std::size_t     last,
           Binned &        binned)
{
  ClassWeights all;
  for (std::size_t i = first; i < last; ++i)
  {
    ++all.of[data.classes[order[i]]];
  }
  ClassWeights left;
  ClassWeights bestLeft;
  double       leastBits = all.Bits();
  double       candidates = 0;
  for (std::size_t i = first; i + 1 < last; ++i)
  {
    ++left.of[data.classes[order[i]]];
    if (data.rows[order[i]][feature] < data.rows[order[i + 1]][feature])
    {
      ++candidates;
      if (const double bits = left.Bits() + (all - left).Bits(); bits < leastBits)
      {
        leastBits = bits;
        bestLeft = left;
      }
    }
  }

  const auto classes = [](const ClassWeights & part) { return (part.of[0] > 0 ? 1 : 0) + (part.of[1] > 0 ? 1 : 0); };
  const auto coding = [&](const ClassWeights & part) { return classes(part) * part.Bits() / part.Total(); };
  if (bestLeft.Total() > 0 && all.Bits() - leastBits > std::log2(candidates) +
                                                         std::log2(std::pow(3, classes(all)) - 2) -
                                                         (coding(all) - coding(bestLeft) - coding(all - bestLeft)))
  {
    const std::size_t middle = first + static_cast<std::size_t>(bestLeft.Total());
    AssignBins(data, feature, order, first, middle, binned);
    AssignBins(data, feature, order, middle, last, binned);
    return;
  }
  for (std::size_t i = first; i < last; ++i)
  {
    binned.bins[order[i]] = binned.count;
  }
  ++binned.count;
}

Binned
Discretise(const Dataset & data, std::size_t feature)
{
  const Indices order = data.SortedRows(feature, Sequence(data.Size()));
  Binned        binned{ Indices(data.Size(), data.Size()) };
  AssignBins(data, feature, order, 0, order.size(), binned);
  std::ranges::replace(binned.bins, data.Size(), binned.count);
  return binned;
}

/** Counts of rows by bin of a and bin of b. Those with a missing value are shared out as the others fall. */
std::vector<Values>
CrossTabulate(const Binned & a, const Binned & b)
{
  std::vector<Values> counts(a.count + 1, Values(b.count + 1));
  Values              ofA(a.count + 1);
  Values              ofB(b.count + 1);
  for (std::size_t row = 0; row < a.bins.size(); ++row)
  {
    ++counts[a.bins[row]][b.bins[row]];
    ++ofA[a.bins[row]];
    ++ofB[b.bins[row]];
  }
  const auto          rows = static_cast<double>(a.bins.size());
  const double        neither = counts[a.count][b.count];
  const double        both = rows - ofA[a.count] - ofB[b.count] + neither;
  const auto          share = [](double part, double whole) { return whole > 0 ? part / whole : 0; };
  std::vector<Values> shared(a.count, Values(b.count));
  for (std::size_t i = 0; i < a.count; ++i)
  {
    for (std::size_t j = 0; j < b.count; ++j)
    {
      shared[i][j] = counts[i][j] + counts[a.count][j] * share(ofA[i], rows - ofA[a.count]) +
                     counts[i][b.count] * share(ofB[j], rows - ofB[b.count]) + neither * share(counts[i][j], both);
    }
  }
  return shared;
}

double
SymmetricalUncertainty(const Binned & a, const Binned & b)
{
  if (a.count < 2 || b.count < 2)
  {
    return 0;
  }
  Values ofB(b.count);
  double total = 0;
  double joint = 0;
  double margins = 0;
  for (const Values & counts : CrossTabulate(a, b))
  {
    double ofA = 0;
    for (std::size_t j = 0; j < b.count; ++j)
    {
      ofA += counts[j];
      ofB[j] += counts[j];
      joint += XLog2X(counts[j]);
    }
    total += ofA;
    margins += XLog2X(ofA);
  }
  for (const double count : ofB)
  {
    margins += XLog2X(count);
  }
  const double separately = 2 * XLog2X(total) - margins;
  const double uncertainty = 2 * (separately - (XLog2X(total) - joint)) / separately;
  return uncertainty > 1e-6 ? uncertainty : 0;
}

class Correlations
{
public:
  explicit Correlations(const Dataset & data)
  {
    const Binned classes{ Indices(data.classes.begin(), data.classes.end()), 2 };
    for (std::size_t feature = 0; feature < data.Width(); ++feature)
    {
      m_Features.push_back(Discretise(data, feature));
      m_WithClass.push_back(SymmetricalUncertainty(m_Features.back(), classes));
    }
  }

  const Values &
  WithClass() const
  {
    return m_WithClass;
  }

  /** Zero counts as 1, which keeps out features that have no cut. */
  double
  Between(std::size_t a, std::size_t b)
  {
    const auto [entry, isNew] = m_Between.try_emplace(std::minmax(a, b));
    if (isNew)
    {
      entry->second = SymmetricalUncertainty(m_Features[a], m_Features[b]);
    }
    return entry->second == 0 ? 1 : entry->second;
  }

  double
  Merit(const Indices & subset)
  {
    double relevance = 0;
    double redundancy = 0;
    for (std::size_t i = 0; i < subset.size(); ++i)
    {
      relevance += m_WithClass[subset[i]];
      for (std::size_t j = 0; j < i; ++j)
      {
        redundancy += Between(subset[j], subset[i]);
      }
    }
    return relevance / std::sqrt(static_cast<double>(subset.size()) + 2 * redundancy);
  }

private:
  std::vector<Binned>                                   m_Features;
  Values                                                m_WithClass;
  std::map<std::pair<std::size_t, std::size_t>, double> m_Between;
};

Indices
SearchBestFirst(Correlations & correlations)
{
  constexpr std::size_t                          patience = 5;
  std::multimap<double, Indices, std::greater<>> open{ { 0, {} } };
  Indices                                        best;
  double                                         bestMerit = 0;
  for (std::size_t stale = 0; stale < patience && !open.empty();)
  {
    const Indices parent = open.extract(open.begin()).mapped();
    ++stale;
    for (std::size_t feature = 0; feature < correlations.WithClass().size(); ++feature)
    {
      if (std::ranges::binary_search(parent, feature))
      {
        continue;
      }
      Indices child = parent;
      child.insert(std::ranges::upper_bound(child, feature), feature);
      const double merit = correlations.Merit(child);
      if (merit > bestMerit + 1e-5)
      {
        best = child;
        bestMerit = merit;
        stale = 0;
      }
      open.emplace(merit, std::move(child));
      if (open.size() > patience)
      {
        open.erase(std::prev(open.end()));
      }
    }
  }
  return best;
}
} // namespace

Indices
SelectFeatures(const Dataset & data)
{
  Correlations   correlations(data);
  Indices        chosen = SearchBestFirst(correlations);
  const Values & withClass = correlations.WithClass();

  // Then any feature that says more about the class than about each one chosen so far.
  Indices order = Sequence(data.Width());
  std::ranges::stable_sort(order, [&](auto a, auto b) { return withClass[a] > withClass[b]; });
  for (const std::size_t feature : order)
  {
    if (withClass[feature] > 0 && std::ranges::none_of(chosen, [&](std::size_t other) {
          return other == feature || correlations.Between(other, feature) > withClass[feature];
        }))
    {
      chosen.push_back(feature);
    }
  }
  std::ranges::sort(chosen);
  return chosen;
}

Indices
CommonColumns(const Indices & a, const Indices & b)
{
  Indices both;
  std::set_intersection(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(both));
  return both;
}

Indices
SelectCommonFeatures(const std::vector<Dataset> & sets)
{
  Indices common = Sequence(sets.front().Width());
  for (const Dataset & data : sets)
  {
    common = CommonColumns(common, SelectFeatures(data));
  }
  return common;
}
} // namespace microcalc
