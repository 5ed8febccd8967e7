#ifndef microcalc_Explanation_h
#define microcalc_Explanation_h

#include "learning/Dataset.h"
#include "microcalc/Model.h"

namespace microcalc
{
/** What a model keeps of its training data, to set a value against. */
std::vector<FeatureRanges>
RangesOf(const Dataset & data);
} // namespace microcalc

#endif
