#ifndef microcalc_Findings_h
#define microcalc_Findings_h

#include "microcalc/Analysis.h"

namespace microcalc
{
/** The pixels of all the findings. */
RunLengthMask
CalcificationPixels(const Analysis & analysis);

/** Such as "12 calcifications, confidence 0.98, malignancy 0.40; likely round, grouped". */
std::string
DescribeScores(const Finding & finding);
} // namespace microcalc

#endif
