#ifndef microcalc_Selection_h
#define microcalc_Selection_h

#include "learning/Dataset.h"

namespace microcalc
{
/** Hall's correlation-based selection with a best-first search, as Weka's CfsSubsetEval and BestFirst.
 * Returns columns in rising order, and none if no feature has a cut that tells of the class. */
Indices
SelectFeatures(const Dataset & data);

/** Those in both of two selections. */
Indices
CommonColumns(const Indices & a, const Indices & b);

/** What is selected from every one of several data sets with the same columns: the paper's alpha and beta. */
Indices
SelectCommonFeatures(const std::vector<Dataset> & sets);
} // namespace microcalc

#endif
