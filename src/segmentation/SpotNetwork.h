#ifndef microcalc_SpotNetwork_h
#define microcalc_SpotNetwork_h

#include "segmentation/SpotDescriptor.h"

namespace microcalc
{
/** Log odds, where calcifications are as common as in the scenes that the network was fitted on. */
struct SpotLogits
{
  double calciumLogit = 0;
  double vascularLogit = 0; ///< If it is calcium: that it lies in the wall of an artery.
};

std::vector<SpotLogits>
ClassifySpots(const std::vector<SpotDescriptor> & descriptors);
} // namespace microcalc

#endif
