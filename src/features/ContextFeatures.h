#ifndef microcalc_ContextFeatures_h
#define microcalc_ContextFeatures_h

#include "features/PaperFeatures.h"

namespace microcalc
{
/** The last of the full set. */
const std::vector<Feature<Context>> &
ContextFeatures();
} // namespace microcalc

#endif
