#ifndef microcalc_Calibration_h
#define microcalc_Calibration_h

#include "segmentation/Watershed.h"

namespace microcalc
{
/** What an object's probability is a logistic function of: 1, its peak, how far that exceeds 1, its size, and the
 * calcium near it.
 *
 * The network is fitted on scenes that are full of calcium. In a breast most tissue has none, so a faint object that
 * lies alone is less likely than the network says. */
using CalibrationInputs = std::array<double, 6>;

Microcalcification_EXPORT std::vector<CalibrationInputs>
                          DescribeObjects(const std::vector<MapObject> & objects);

double
CalibratedProbability(const CalibrationInputs & inputs);
} // namespace microcalc

#endif
