#ifndef microcalc_Algorithms_h
#define microcalc_Algorithms_h

#include "learning/Fitted.h"

#include <cstdint>
#include <functional>

// The single learners. Each runs on one thread, and needs rows of both classes.
namespace microcalc
{
enum class Scaling : std::uint8_t
{
  Unit,            ///< To [0, 1]; a missing value becomes the mean.
  UnitWithMissing, ///< To [0, 1]; a missing value stays missing.
  Centred          ///< To [-1, 1]; a missing value becomes 0.
};

/** Fits a learner to features that are scaled by their ranges. */
Fitted
FitScaled(const Dataset & data, Scaling scaling, const std::function<Fitted(const Dataset &)> & fit);

/** Ranks are whole numbers from 0 to this, which a model file stores in a byte each. */
constexpr double TopRank = 255;

/** Fits a learner to each feature's rank among the training rows, which tames outliers and heavy tails.
 * A missing value takes the middle rank. */
Fitted
FitRanked(const Dataset & data, const std::function<Fitted(const Dataset &)> & fit);

Fitted
FitNeighbours(const Dataset & data);

Fitted
FitPerceptron(const Dataset & data);

/** Quinlan's C4.5, as Weka's J48. */
Fitted
FitPrunedTree(const Dataset & data);

Fitted
FitBayes(const Dataset & data);

/** AdaBoost.M1 on ten decision stumps. */
Fitted
FitBoostedStumps(const Dataset & data);

struct ForestSettings
{
  std::size_t trees = 100;
  std::size_t featuresPerNode = 1;
  std::size_t leastLeafRows = 1;
  bool        extraRandom = false; ///< Geurts's extra trees: all the rows, and one random cut a feature.
};

/** Extra trees take no missing values. */
Fitted
FitForest(const Dataset & data, const ForestSettings & settings);

/** In libsvm's order. */
enum class SvmKernel : std::uint8_t
{
  Linear,
  Cubic,
  Radial,
  Sigmoid
};

/** Takes no missing values. */
Fitted
FitSvm(const Dataset & data, SvmKernel kernel, double gamma, double cost);

/** Kernel ridge regression of the class, with a radial kernel. Takes no missing values. */
Fitted
FitLeastSquaresSvm(const Dataset & all, double gamma, double penalty);

struct LogisticSettings
{
  double penalty = 1;          ///< The log likelihood loses half of this times each (weight - expectedWeight) squared.
  double expectedWeight = 0;   ///< What a weight is without evidence.
  double leastWeight = -1e300; ///< A bound on each weight.
};

/** Logistic regression. Takes no missing values, and does not scale. */
Fitted
FitLogistic(const Dataset & data, const LogisticSettings & settings);

/** Predicts the share of positive rows, smoothed. For rows of a single class, or none. */
Fitted
FitPrior(const Dataset & data, std::size_t width);
} // namespace microcalc

#endif
