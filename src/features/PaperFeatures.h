#ifndef microcalc_PaperFeatures_h
#define microcalc_PaperFeatures_h

#include "features/Measurements.h"
#include "microcalc/Features.h"

#include <functional>

namespace microcalc
{
/** A row of a table of features: all that is known of one, and how to get it from what was measured. */
template <typename TMeasured>
struct Feature
{
  FeatureDescription                       description;
  std::function<double(const TMeasured &)> value;
};

const std::vector<Feature<Measurements>> &
PaperFeatures();
} // namespace microcalc

#endif
