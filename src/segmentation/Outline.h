#ifndef microcalc_Outline_h
#define microcalc_Outline_h

#include "segmentation/ScaleSpace.h"

namespace microcalc
{
/** The pixels of the calcification at a peak: those above half its height over the tissue around it. A coarse or
 * lucent one comes whole, from any peak on it. Empty if the peak is only the flank of something else.
 * The outline stops short of the neighbours, which are other likely peaks, if the image dips before them. */
RunLengthMask
Outline(const ScaleSpace &         space,
        const Peak &               peak,
        const std::vector<Point> & neighbours,
        Spacing                    spacing,
        const Box &                bounds);
} // namespace microcalc

#endif
