#ifndef microcalc_Landmarks_h
#define microcalc_Landmarks_h

#include "microcalc/Anatomy.h"
#include "segmentation/Cells.h"

#include <optional>

namespace microcalc
{
/** The breast is a set of cells. Empty unless it has one cut edge, and skin around most of the rest. */
std::optional<Anatomy>
FindAnatomy(const Cells & cells, const RunLengthMask & breast, Spacing spacing);
} // namespace microcalc

#endif
