#ifndef microcalc_Comparison_h
#define microcalc_Comparison_h

#include "learning/Experiment.h"

namespace microcalc
{
/** Two-sided, and NaN where there is too little to test. */
struct PValues
{
  /** Student's test of the accuracies of the repeats, as in the paper. All repeats saw the same patients, so it finds
   * differences that a new sample would not show. */
  double unpaired;

  /** Nadeau and Bengio's test of the accuracy in each fold, which allows for the overlap of training sets. */
  double corrected;

  /** DeLong's test of the mean AUC over the repeats. A patient's rows are one cluster, after Obuchowski. */
  double deLong;
};

/** Tests whether two results on the same rows and folds differ. */
PValues
Compare(const Outcomes & a, const Outcomes & b, const Design & design);

/** The last of those alone. */
double
DeLongTest(const Outcomes & a, const Outcomes & b);

/** Student's test with a pooled variance. */
double
UnpairedTTest(const Values & a, const Values & b);

/** Such as "= 0.042" or "< 0.001". */
std::string
FormatPValue(double p);
} // namespace microcalc

#endif
