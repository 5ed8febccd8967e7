#ifndef microcalc_slicer_Marking_h
#define microcalc_slicer_Marking_h

#include "Module.h"

#include "microcalc/Mammogram.h"
#include "microcalc/RunLengthMask.h"

#include <optional>

namespace microcalc::slicer
{
/** The ROI and the segment. */
std::vector<Parameter>
MarkingParameters();

/** Each slice's pixels within the ROI or the segment, by physical position. Nothing if neither is given.
 * Throws Error if they miss the volume. */
std::optional<std::vector<RunLengthMask>>
MarkedPixels(const Image & volume, const cli::Arguments & arguments);
} // namespace microcalc::slicer

#endif
