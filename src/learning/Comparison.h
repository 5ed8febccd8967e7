#ifndef microcalc_Comparison_h
#define microcalc_Comparison_h

#include "learning/Folds.h"
#include "learning/Metrics.h"

// Each test gives a two-sided p-value, or NaN where there is too little to test.
namespace microcalc
{
/** Student's test with a pooled variance. The paper applies it to the accuracies of repeats, which all saw the same
 * patients, so it finds differences that a new sample would not show. */
double
UnpairedTTest(const Values & a, const Values & b);

/** Nadeau and Bengio's test of the accuracy in each fold, which allows for the overlap of training sets. */
double
CorrectedResampledTTest(const Outcomes & a, const Outcomes & b, const std::vector<std::vector<Split>> & splitsByRepeat);

/** DeLong's test of two AUCs on the same rows, scored by their means over the repeats.
 * A patient's rows are one cluster, after Obuchowski; with a row a patient, that is DeLong's own test. */
double
DeLongTest(const Outcomes & a, const Outcomes & b);
} // namespace microcalc

#endif
