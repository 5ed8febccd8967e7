#ifndef microcalc_Ensembles_h
#define microcalc_Ensembles_h

#include "learning/Training.h"

#include <cstdint>

namespace microcalc
{
/** Predicts the share of the learners that say positive. */
Fitted
FitVote(Training & training, const Fitters & voters);

/** What the top of a stack is told by each learner below it. */
enum class StackInput : std::uint8_t
{
  Probabilities, ///< Of both classes, as in Weka.
  LogOdds
};

/** Wolpert's stacked generalisation: the top learns from what the bases say of rows that they did not see. */
Fitted
FitStack(Training &                                     training,
         const Fitters &                                bases,
         std::size_t                                    innerFolds,
         StackInput                                     input,
         const std::function<Fitted(const Dataset &)> & top);

/** A learner followed by Platt's scaling, which is fitted to its held-out beliefs and keeps their order. */
Fitted
FitCalibrated(const Dataset & data, Fitter fitter);

/** A calibrated fit, scaled anew to rows that it has not seen. With few rows its slope stays near 1. */
Fitted
Recalibrated(const Fitted & fitted, const Dataset & data);
} // namespace microcalc

#endif
