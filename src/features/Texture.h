#ifndef microcalc_Texture_h
#define microcalc_Texture_h

#include "kernels/Statistics.h"
#include "microcalc/detail/Plane.h"

namespace microcalc
{
/** The distribution of some pixels' values. Moments are those of the population. */
struct Intensities
{
  double mean = statistics::Undefined;
  double deviation = statistics::Undefined;
  double skewness = statistics::Undefined;
  double kurtosis = statistics::Undefined; ///< In excess of the normal distribution's.
  double lowest = statistics::Undefined;
  double highest = statistics::Undefined;
};

Intensities
MeasureIntensities(Pixels image, const RunLengthMask & shape);

/** On levels that divide the shape's own range of greys evenly, so that the grey scale does not matter. */
struct Texture
{
  double entropy = statistics::Undefined; ///< Of the histogram. The rest are of the co-occurrence matrix.
  double contrast = statistics::Undefined;
  double correlation = statistics::Undefined;
  double energy = statistics::Undefined;
  double homogeneity = statistics::Undefined;
  double pairEntropy = statistics::Undefined;
};

Texture
MeasureTexture(Pixels image, Spacing spacing, const RunLengthMask & shape, const Intensities & intensities);
} // namespace microcalc

#endif
