#ifndef microcalc_SpotDescriptor_h
#define microcalc_SpotDescriptor_h

#include "segmentation/ScaleSpace.h"

namespace microcalc
{
/** Weaker peaks are not put to the network: nearly all are noise. */
constexpr double LeastPeakStrength = 2.0;

constexpr int SpotPatchSide = 9;
constexpr int SpotInputs = ScaleSpace::Scales * SpotPatchSide * SpotPatchSide + 9;

using SpotDescriptor = std::array<float, SpotInputs>;

/** What the network sees of a peak: a patch at each scale, in units of the local noise, and a few numbers on the noise
 * and the pixels. It is the same under any linear change of grey scale, and under mirroring. */
Microcalcification_EXPORT SpotDescriptor
DescribeSpot(const ScaleSpace & space, Pixels image, Spacing spacing, const Peak & peak);

/** Whether a weak peak has a cliff in its widest patch, as at the skin's edge. The network cannot judge those. */
bool
IsOvershadowed(const Peak & peak, const SpotDescriptor & descriptor);
} // namespace microcalc

#endif
