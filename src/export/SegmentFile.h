#ifndef microcalc_SegmentFile_h
#define microcalc_SegmentFile_h

#include "microcalc/Analysis.h"

namespace microcalc
{
/** Writes a 3D Slicer segmentation, in which a calcification's value is the number of its finding. Throws Error. */
void
WriteSegmentFile(const std::filesystem::path & path, const Mammogram & mammogram, const Analysis & analysis);
} // namespace microcalc

#endif
