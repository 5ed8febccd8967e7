#include "learning/Algorithms.h"
#include "learning/Arithmetic.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace microcalc
{
namespace
{
/** A feature's step, then the mean and the deviation of each class. */
constexpr std::size_t BayesStride = 5;

double
LogMassOfStep(double value, double step, double mean, double deviation)
{
  // Weka's results need this plain difference, though it loses the far upper tail to rounding.
  const auto below = [&](double x) { return std::erfc((mean - x) / (deviation * std::sqrt(2.0))) / 2; };
  return std::log(std::max(1e-75, below(value + step / 2) - below(value - step / 2)));
}

// Arrays: the prior log odds, and the features' entries.
Prediction
PredictByBayes(const Fitted & fitted, const Values & row)
{
  double logOdds = fitted.arrays[0][0];
  for (std::size_t i = 0; i < row.size(); ++i)
  {
    if (!std::isnan(row[i]))
    {
      const double * entry = &fitted.arrays[1][i * BayesStride];
      const double   step = entry[0];
      const double   value = std::rint(row[i] / step) * step;
      logOdds += LogMassOfStep(value, step, entry[3], entry[4]) - LogMassOfStep(value, step, entry[1], entry[2]);
    }
  }
  return Prediction::FromLogOdds(logOdds);
}

double
MeanStep(Values sorted)
{
  sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
  // Gap by gap, as Weka adds them: the last bit decides how a value that lies midway between two steps is rounded.
  double gaps = 0;
  for (std::size_t index = 1; index < sorted.size(); ++index)
  {
    gaps += sorted[index] - sorted[index - 1];
  }
  return sorted.size() < 2 ? 0.01 : gaps / static_cast<double>(sorted.size() - 1);
}
} // namespace

const Predictor BayesPredictor{ "bayes",
                                2,
                                [](const Fitted & fitted, std::size_t width) {
                                  return fitted.arrays[0].size() == 1 && fitted.arrays[1].size() == width * BayesStride;
                                },
                                PredictByBayes };

Fitted
FitBayes(const Dataset & data)
{
  Fitted fitted{ &BayesPredictor, { FitPrior(data, 0).arrays[0], {} } };
  for (std::size_t i = 0; i < data.Width(); ++i)
  {
    const double          step = MeanStep(data.SortedColumn(i));
    std::array<Values, 2> rounded;
    for (std::size_t row = 0; row < data.Size(); ++row)
    {
      if (!std::isnan(data.rows[row][i]))
      {
        rounded[data.classes[row]].push_back(std::rint(data.rows[row][i] / step) * step);
      }
    }
    fitted.arrays[1].push_back(step);
    for (const Values & values : rounded)
    {
      const auto [mean, variance] = MeanAndVariance(values, 0);
      fitted.arrays[1].push_back(mean);
      fitted.arrays[1].push_back(std::max(step / 6, std::sqrt(variance)));
    }
  }
  return fitted;
}
} // namespace microcalc
