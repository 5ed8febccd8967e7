#ifndef microcalc_MaskValues_h
#define microcalc_MaskValues_h

#include "microcalc/Masks.h"

namespace microcalc
{
/** The pixels of one label in each slice of its mask. */
using MaskSegment = std::vector<RunLengthMask>;

/** A segment for each label of each layer. A graded mask, such as a probability map or one with soft edges, is cut at
 * half, and `note` says so. Throws Error for any other grey image. */
std::vector<MaskSegment>
SegmentsOf(const MaskLayers & mask, std::string & note);
} // namespace microcalc

#endif
