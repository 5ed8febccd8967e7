#ifndef microcalc_Grouping_h
#define microcalc_Grouping_h

#include "microcalc/detail/Stages.h"

namespace microcalc
{
/** What a cluster's confidence is a logistic function of. The first is 1. */
using ConfidenceInputs = std::array<double, 6>;

/** Those of each group that could be a finding, for fitting that function. */
Microcalcification_EXPORT std::vector<ConfidenceInputs>
                          DescribeGroups(const std::vector<Calcification> & calcifications, Spacing spacing);
                          } // namespace microcalc

#endif
