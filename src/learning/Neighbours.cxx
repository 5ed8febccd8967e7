#include "learning/Algorithms.h"

#include <algorithm>
#include <cmath>

namespace microcalc
{
namespace
{
/** A missing value is as far away as it could be. */
double
NeighbourGap(double a, double b)
{
  if (!std::isnan(a - b))
  {
    return a - b;
  }
  const double known = std::isnan(a) ? b : a;
  return std::isnan(known) ? 1 : std::max(known, 1 - known);
}

// Arrays: the training rows end to end, and their classes.
Prediction
PredictByNeighbours(const Fitted & fitted, const Values & row)
{
  constexpr std::size_t neighbours = 5;
  const Values &        classes = fitted.arrays[1];
  Values                distances(classes.size());
  const double *        stored = fitted.arrays[0].data();
  for (double & distance : distances)
  {
    for (const double value : row)
    {
      const double gap = NeighbourGap(value, *stored++);
      distance += gap * gap;
    }
  }
  Values     nearest = distances;
  const auto last = nearest.begin() + std::min(neighbours, nearest.size()) - 1;
  std::nth_element(nearest.begin(), last, nearest.end());

  const double smoothing = 1.0 / static_cast<double>(classes.size());
  double       positive = smoothing;
  double       all = 2 * smoothing;
  for (std::size_t i = 0; i < classes.size(); ++i)
  {
    if (distances[i] <= *last)
    {
      positive += classes[i];
      ++all;
    }
  }
  return Prediction::FromProbability(positive / all);
}
} // namespace

const Predictor NeighboursPredictor{ "neighbours",
                                     2,
                                     [](const Fitted & fitted, std::size_t width) {
                                       return !fitted.arrays[1].empty() &&
                                              fitted.arrays[0].size() == fitted.arrays[1].size() * width;
                                     },
                                     PredictByNeighbours };

Fitted
FitNeighbours(const Dataset & data)
{
  return FitScaled(data, Scaling::UnitWithMissing, [](const Dataset & scaled) {
    Fitted fitted{ &NeighboursPredictor, { {}, Values(scaled.classes.begin(), scaled.classes.end()) } };
    for (const Values & row : scaled.rows)
    {
      fitted.arrays[0].insert(fitted.arrays[0].end(), row.begin(), row.end());
    }
    return fitted;
  });
}
} // namespace microcalc
