#ifndef microcalc_LocalContrast_h
#define microcalc_LocalContrast_h

#include "segmentation/ScaleSpace.h"

namespace microcalc
{
/** What the network sees, on a grid of 0.1 mm. Both images are in units of the local noise, and compressed. */
struct NetworkInput
{
  Layer contrast;  ///< The image less its local mean.
  Plane curvature; ///< Its negative Laplacian, in which a faint speck looks the same on any tissue.
};

/** The mean and the noise are measured within the region, and the results fade to 0 within 2 mm outside it. */
Microcalcification_EXPORT NetworkInput
LocalContrast(Pixels image, Spacing spacing, const RunLengthMask & region, const Threads & threads);

/** The network's other input: 0 for pixels of 0.1 mm, and 1 for each doubling, within the range it was fitted on. */
Microcalcification_EXPORT float
PixelSizeInput(Spacing spacing);
} // namespace microcalc

#endif
