#include "learning/Algorithms.h"
#include "learning/Arithmetic.h"

#include <algorithm>
#include <limits>

namespace microcalc
{
namespace
{
struct Stump
{
  std::size_t                 feature = 0;
  double                      threshold = 0;
  std::array<ClassWeights, 3> branches; ///< Up to the threshold, above it, and missing.
};

std::size_t
StumpBranch(double value, double threshold)
{
  return std::isnan(value) ? 2 : (value <= threshold ? 0 : 1);
}

// Arrays: each stump's feature, its threshold, and what each of its three branches adds to the log odds.
Prediction
PredictByStumps(const Fitted & fitted, const Values & row)
{
  double logOdds = 0;
  for (std::size_t i = 0; i < fitted.arrays[0].size(); ++i)
  {
    const double value = row[static_cast<std::size_t>(fitted.arrays[0][i])];
    logOdds += fitted.arrays[2][3 * i + StumpBranch(value, fitted.arrays[1][i])];
  }
  return Prediction::FromLogOdds(logOdds);
}

bool
AcceptsStumps(const Fitted & fitted, std::size_t width)
{
  const Values & features = fitted.arrays[0];
  return fitted.arrays[1].size() == features.size() && fitted.arrays[2].size() == 3 * features.size() &&
         std::ranges::all_of(features, [&](double feature) { return IsIndex(feature, width); });
}

Stump
BestStump(const Dataset & data, const std::vector<Indices> & orders, const Values & weights)
{
  const auto weigh = [&](const Indices & rows) {
    ClassWeights sum;
    for (const std::size_t row : rows)
    {
      sum.of[data.classes[row]] += weights[row];
    }
    return sum;
  };
  const ClassWeights all = weigh(Sequence(data.Size()));
  Stump              best{ 0, 0, { all, all, all } };
  double             leastBits = std::numeric_limits<double>::infinity();
  for (std::size_t feature = 0; feature < orders.size(); ++feature)
  {
    const Indices &    order = orders[feature];
    const ClassWeights known = weigh(order);
    const ClassWeights missing = order.size() == data.Size() ? ClassWeights{} : all - known;
    ClassWeights       left;
    for (std::size_t i = 0; i + 1 < order.size(); ++i)
    {
      left.of[data.classes[order[i]]] += weights[order[i]];
      const double value = data.rows[order[i]][feature];
      const double next = data.rows[order[i + 1]][feature];
      if (const double bits = left.Bits() + (known - left).Bits() + missing.Bits(); value < next && bits < leastBits)
      {
        leastBits = bits;
        best = { feature, (value + next) / 2, { left, known - left, missing.Total() > 0 ? missing : all } };
      }
    }
  }
  return best;
}
} // namespace

const Predictor StumpsPredictor{ "stumps", 3, AcceptsStumps, PredictByStumps };

Fitted
FitBoostedStumps(const Dataset & data)
{
  constexpr int        rounds = 10;
  std::vector<Indices> orders;
  orders.reserve(data.Width());
  for (std::size_t feature = 0; feature < data.Width(); ++feature)
  {
    orders.push_back(data.SortedRows(feature, Sequence(data.Size())));
  }

  Fitted fitted{ &StumpsPredictor, std::vector<Values>(3) };
  Values weights(data.Size(), 1.0 / static_cast<double>(data.Size()));
  for (int round = 0; round < rounds; ++round)
  {
    const Stump stump = BestStump(data, orders, weights);
    const auto  report = [](const ClassWeights & branch) { return branch.of[1] > branch.of[0] ? 1 : 0; };
    const auto  isWrong = [&](std::size_t row) {
      return report(stump.branches[StumpBranch(data.rows[row][stump.feature], stump.threshold)]) != data.classes[row];
    };
    double error = 0;
    for (std::size_t row = 0; row < data.Size(); ++row)
    {
      error += isWrong(row) ? weights[row] : 0;
    }
    const bool stops = error == 0 || error >= 0.5;
    if (stops && round > 0)
    {
      break;
    }
    fitted.arrays[0].push_back(static_cast<double>(stump.feature));
    fitted.arrays[1].push_back(stump.threshold);
    for (const ClassWeights & branch : stump.branches)
    {
      // A first stump that cannot be boosted speaks for itself.
      fitted.arrays[2].push_back(stops ? Prediction::FromProbability(branch.of[1] / branch.Total()).logOdds
                                       : (2 * report(branch) - 1) * std::log((1 - error) / error));
    }
    if (stops)
    {
      break;
    }
    for (std::size_t row = 0; row < data.Size(); ++row)
    {
      weights[row] /= 2 * (isWrong(row) ? error : 1 - error);
    }
  }
  return fitted;
}
} // namespace microcalc
