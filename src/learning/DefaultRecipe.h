#ifndef microcalc_DefaultRecipe_h
#define microcalc_DefaultRecipe_h

#include "learning/Training.h"

namespace microcalc
{
/** The recipe of the embedded model: a least-squares SVM and a logistic regression on ranks, stacked. */
Fitted
FitDefaultRecipe(Training & training);

/** One of its bases, which takes ranks. */
Fitted
FitLogisticToRanks(const Dataset & ranks);
} // namespace microcalc

#endif
