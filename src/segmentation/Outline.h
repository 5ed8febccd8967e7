#ifndef microcalc_Outline_h
#define microcalc_Outline_h

#include "segmentation/CalciumMap.h"

namespace microcalc
{
/** The image's own pixels for some cells of the map, whose logits are above `level`: one connected component with no
 * holes. If `byHeight`, it is cut at half its height over the tissue around it, which suits what is small and solid. */
RunLengthMask
Outline(Pixels image, Spacing spacing, const CalciumMap & map, const RunLengthMask & cells, float level, bool byHeight);

/** The specks in an outline that is full of them, with tissue between. Empty for anything solid, and for a rim. */
std::vector<RunLengthMask>
SeparateSpecks(Pixels image, Spacing spacing, const RunLengthMask & outline);

/** Empty for an empty mask. */
RunLengthMask
LargestComponent(const RunLengthMask & mask);
} // namespace microcalc

#endif
