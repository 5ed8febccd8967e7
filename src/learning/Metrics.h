#ifndef microcalc_Metrics_h
#define microcalc_Metrics_h

#include "learning/Dataset.h"
#include "microcalc/RunLengthMask.h"

namespace microcalc
{
/** A probability above this calls a row positive. */
constexpr double DecisionThreshold = 0.5;

/** What is known of some rows, and what was predicted for them in one or more repeats of an experiment. */
struct Outcomes
{
  std::vector<int>    classes; ///< 1 or 0. Both must occur.
  Indices             groups;  ///< Each row's patient, numbered from 0.
  std::vector<Values> repeats; ///< A score for each row.
};

struct Estimate
{
  double value = 0;     ///< The mean over repeats.
  double deviation = 0; ///< Between repeats. It shows the luck of the folds, not that of the sample.
  double low = 0;       ///< With the next, a 95% percentile interval from a bootstrap over patients.
  double high = 0;
  Values byRepeat;
};

struct Performance
{
  Estimate auc;
  Estimate accuracy;
  Estimate sensitivity;
  Estimate specificity;
};

Performance
MeasurePerformance(const Outcomes & outcomes);

/** The AUC of each, and the first less the second, in the same samples. They have the same rows, and one repeat. */
std::vector<Estimate>
CompareAucs(const Outcomes & a, const Outcomes & b);

/** False and true positive rates from (0, 0) to (1, 1), with the repeats pooled. */
std::vector<Point>
RocCurve(const Outcomes & outcomes);

/** The mean probability and the share of positives in five equal groups of rising probability, repeats pooled. */
std::vector<Point>
CalibrationCurve(const Outcomes & outcomes);

/** The mean gap between the two, averaged over the repeats. */
double
CalibrationError(const Outcomes & outcomes);
} // namespace microcalc

#endif
