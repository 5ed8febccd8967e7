#ifndef microcalc_Fitted_h
#define microcalc_Fitted_h

#include "learning/Dataset.h"

#include <string_view>

namespace microcalc
{
struct Fitted;

/** A prediction of the positive class, in both forms, since a probability near 1 has lost the digits of its log odds.
 */
struct Prediction
{
  double probability = 0.5;
  double logOdds = 0;

  /** Certainty counts as odds of 999 to 1. */
  static Prediction
  FromProbability(double probability);

  static Prediction
  FromLogOdds(double logOdds);
};

/** A way of predicting from stored numbers. Model files hold its name, so its meaning must never change. */
struct Predictor
{
  std::string_view name;
  std::size_t      arrayCount;
  /** Whether `predict` is safe on rows of this width. */
  bool (*accepts)(const Fitted &, std::size_t width);
  Prediction (*predict)(const Fitted &, const Values & row);
};

/** What learning leaves: plain numbers, so that saving and loading are the same for every learner. */
struct Fitted
{
  const Predictor *   predictor = nullptr;
  std::vector<Values> arrays;
  std::vector<Fitted> parts{};

  Prediction
  Predict(const Values & row) const
  {
    return predictor->predict(*this, row);
  }

  bool
  Accepts(std::size_t width) const
  {
    return arrays.size() == predictor->arrayCount && predictor->accepts(*this, width);
  }
};

/** Whether a stored number is a whole one, from 0 to below the limit. */
bool
IsIndex(double value, std::size_t limit);

extern const Predictor BayesPredictor;
extern const Predictor CalibratedPredictor;
extern const Predictor LinearPredictor;
extern const Predictor NeighboursPredictor;
extern const Predictor OffsetPredictor;
extern const Predictor PerceptronPredictor;
extern const Predictor RankedPredictor;
extern const Predictor ScaledPredictor;
extern const Predictor StackPredictor;
extern const Predictor StumpsPredictor;
extern const Predictor SvmPredictor;
extern const Predictor TreesPredictor;
extern const Predictor VotePredictor;

/** Null for an unknown name. */
const Predictor *
FindPredictor(std::string_view name);
} // namespace microcalc

#endif
