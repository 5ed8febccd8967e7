#ifndef microcalc_Bootstrap_h
#define microcalc_Bootstrap_h

#include "learning/Metrics.h"

#include <functional>

namespace microcalc
{
/** Figures with 95% percentile intervals. `measure` gets how often each patient was drawn, by the patient's number,
 * and gives NaN for a figure that the draw leaves undefined. One that no draw defines has NaN for its interval.
 * A patient may be listed more than once. */
std::vector<Estimate>
BootstrapOverPatients(Indices patients, const std::function<Values(const Values &)> & measure);
} // namespace microcalc

#endif
