#include "learning/Fitted.h"

#include <algorithm>
#include <cmath>

namespace microcalc
{
Prediction
Prediction::FromProbability(double probability)
{
  const double bounded = std::clamp(probability, 0.001, 0.999);
  return { probability, std::log(bounded / (1 - bounded)) };
}

Prediction
Prediction::FromLogOdds(double logOdds)
{
  return { 1 / (1 + std::exp(-logOdds)), logOdds };
}

bool
IsIndex(double value, std::size_t limit)
{
  return value >= 0 && value < static_cast<double>(limit) && value == static_cast<double>(static_cast<long>(value));
}

const Predictor *
FindPredictor(std::string_view name)
{
  for (const Predictor * predictor : { &BayesPredictor,
                                       &CalibratedPredictor,
                                       &LinearPredictor,
                                       &NeighboursPredictor,
                                       &OffsetPredictor,
                                       &PerceptronPredictor,
                                       &RankedPredictor,
                                       &ScaledPredictor,
                                       &StackPredictor,
                                       &StumpsPredictor,
                                       &SvmPredictor,
                                       &TreesPredictor,
                                       &VotePredictor })
  {
    if (predictor->name == name)
    {
      return predictor;
    }
  }
  return nullptr;
}
} // namespace microcalc
