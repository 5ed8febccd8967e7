#ifndef microcalc_FurtherFeatures_h
#define microcalc_FurtherFeatures_h

#include "features/Appearance.h"
#include "features/Arrangement.h"
#include "features/Curvature.h"
#include "features/PaperFeatures.h"
#include "features/Vicinity.h"

namespace microcalc
{
/** What the further features summarize. */
struct Observations
{
  Observations(Pixels image, Spacing spacing, const RunLengthMask & finding, const Measurements & measurements);

  const Measurements & measured;
  Arrangement          arrangement;
  Appearance           calcium;
  Curvature            curvature;
  Vicinity             tissue;
};

/** The features that the full set adds to the paper's. */
const std::vector<Feature<Observations>> &
FurtherFeatures();
} // namespace microcalc

#endif
