#include "learning/DefaultRecipe.h"

#include "learning/Algorithms.h"
#include "learning/Ensembles.h"

#include <algorithm>

namespace microcalc
{
namespace
{
/** Settings below are for features of unit variance, and are converted by this. */
constexpr double RankVariance = TopRank * TopRank / 12;

Fitted
FitSvmToRanks(const Dataset & ranks)
{
  const double gamma = 0.6 / static_cast<double>(ranks.Width());
  // Further rows are often further copies of a lesion, so the penalty grows with them.
  return FitLeastSquaresSvm(ranks, gamma / RankVariance, std::clamp(static_cast<double>(ranks.Size()) / 850, 1.5, 8.0));
}

/** A logistic regression calibrates as it combines. With few rows it stays near the mean of the log odds. */
Fitted
FitCombiner(const Dataset & logOdds)
{
  LogisticSettings settings;
  settings.penalty = 10;
  settings.expectedWeight = 1 / static_cast<double>(logOdds.Width());
  settings.leastWeight = 0.01;
  return FitLogistic(logOdds, settings);
}
} // namespace

Fitted
FitLogisticToRanks(const Dataset & ranks)
{
  LogisticSettings settings;
  settings.penalty = 0.5 * static_cast<double>(ranks.Width()) * RankVariance;
  return FitLogistic(ranks, settings);
}

Fitted
FitDefaultRecipe(Training & training)
{
  return FitRanked(training.Data(), [&](const Dataset & ranks) {
    Training onRanks(ranks, training.Workers());
    return FitStack(onRanks,
                    { FitSvmToRanks, FitLogisticToRanks },
                    /*innerFolds*/ 5,
                    StackInput::LogOdds,
                    FitCombiner);
  });
}
} // namespace microcalc
