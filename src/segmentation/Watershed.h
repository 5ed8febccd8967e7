#ifndef microcalc_Watershed_h
#define microcalc_Watershed_h

#include "segmentation/CalciumMap.h"

namespace microcalc
{
/** The cells of one calcification in the network's map. */
struct MapObject
{
  RunLengthMask cells;
  float         peak;  ///< Their highest logit.
  float         level; ///< The logit of its edge.
};

/** A watershed of the logits: each peak is an object if it rises far enough above its saddle with a higher one.
 * A saddle that is itself calcium divides nothing. */
Microcalcification_EXPORT std::vector<MapObject>
                          SeparateObjects(const CalciumMap & map);
                          } // namespace microcalc

#endif
