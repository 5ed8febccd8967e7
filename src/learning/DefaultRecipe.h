#ifndef microcalc_DefaultRecipe_h
#define microcalc_DefaultRecipe_h

#include "learning/Training.h"

namespace microcalc
{
/** The recipe of the embedded model: a logistic regression, a least-squares SVM and extra trees on ranks, stacked. */
Fitted
FitDefaultRecipe(Training & training);

/** With the next, two of its bases, which take ranks. */
Fitted
FitLogisticToRanks(const Dataset & ranks);

Fitted
FitExtraTreesToRanks(const Dataset & ranks);
} // namespace microcalc

#endif
