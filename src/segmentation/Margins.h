#ifndef microcalc_Margins_h
#define microcalc_Margins_h

#include "segmentation/Cells.h"

namespace microcalc
{
/** White margins that are too ragged, slanted or short to be cut off as a frame. A margin is nearly as bright as
 * anything in the image, and ends in a drop of at least `leastStep`. */
RunLengthMask
FindMargins(const Cells & cells, const RunLengthMask & breast, double white, double leastStep);
} // namespace microcalc

#endif
