#ifndef microcalc_Findings_h
#define microcalc_Findings_h

#include "microcalc/Analysis.h"

namespace microcalc
{
/** The box around its calcifications. */
Box
BoxOf(const Finding & finding);

Shape
PixelsOf(const Finding & finding);

/** The pixels of all the findings. */
Shape
CalcificationPixels(const Analysis & analysis);

/** Such as "12 calcifications, confidence 0.98, malignancy 0.40; likely round, grouped". */
std::string
DescribeScores(const Finding & finding);
} // namespace microcalc

#endif
