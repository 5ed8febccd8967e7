#include "learning/Folds.h"

#include "learning/RandomGenerator.h"

#include <algorithm>
#include <array>
#include <map>

namespace microcalc
{
std::vector<Split>
StratifiedFolds(const Dataset & data, std::size_t count, unsigned seed)
{
  using Tally = std::array<double, 2>;
  std::map<std::size_t, std::size_t> numbers;
  std::vector<Tally>                 groups;
  Tally                              all{};
  for (std::size_t row = 0; row < data.Size(); ++row)
  {
    const std::size_t group = numbers.emplace(data.groups[row], numbers.size()).first->second;
    groups.resize(numbers.size());
    ++groups[group][data.classes[row]];
    ++all[data.classes[row]];
  }

  Indices foldOf = Sequence(groups.size());
  if (count < groups.size())
  {
    // The largest groups go first, each to the fold that has the least of its classes so far.
    const auto size = [](const Tally & tally) { return tally[0] + tally[1]; };
    Indices    order = RandomGenerator(seed).Permutation(groups.size());
    std::ranges::stable_sort(order, [&](auto a, auto b) { return size(groups[a]) > size(groups[b]); });
    std::vector<Tally> folds(count);
    for (const std::size_t group : order)
    {
      const Tally & own = groups[group];
      const auto    crowding = [&](const Tally & fold) {
        return std::make_pair(own[0] * fold[0] * (all[1] + 1) + own[1] * fold[1] * (all[0] + 1), size(fold));
      };
      const auto best =
        std::ranges::min_element(folds, [&](const Tally & a, const Tally & b) { return crowding(a) < crowding(b); });
      *best = { (*best)[0] + own[0], (*best)[1] + own[1] };
      foldOf[group] = best - folds.begin();
    }
  }

  std::vector<Split> splits(std::min(count, groups.size()));
  for (std::size_t row = 0; row < data.Size(); ++row)
  {
    const std::size_t own = foldOf[numbers[data.groups[row]]];
    for (std::size_t fold = 0; fold < splits.size(); ++fold)
    {
      (fold == own ? splits[fold].test : splits[fold].training).push_back(row);
    }
  }
  return splits;
}
} // namespace microcalc
