#ifndef microcalc_Segments_h
#define microcalc_Segments_h

#include "microcalc/Analysis.h"

namespace microcalc
{
/** A finding as segmentation formats hold it. */
struct FindingSegment
{
  std::string   name;
  RunLengthMask pixels;
};

/** A segment for each finding, in order. Past the most that a format takes, findings share the last. */
std::vector<FindingSegment>
SegmentsOf(const Analysis & analysis, std::size_t most);
} // namespace microcalc

#endif
