#ifndef microcalc_Tissue_h
#define microcalc_Tissue_h

#include "microcalc/detail/Plane.h"
#include "microcalc/detail/Threads.h"
#include "simulation/RandomSampler.h"

/** Simulated anatomy and noise, in units of log attenuation. Lengths are millimetres. */
namespace microcalc
{
/** Adds a multiple of one whole plane to another of its size. */
void
AddScaled(View<float> image, Pixels other, double weight);

/** Texture whose power falls as the cube of frequency, as a breast's does, crossed by strands and vessels.
 * Their prominence is 1 in an ordinary breast. */
Plane
RandomTissue(int width, int height, double pitch, double prominence, RandomSampler & random, const Threads & threads);

/** Points every so far along a line that wanders. The turning is in radians for each root millimetre. */
std::vector<Point>
RandomPath(Point from, double length, double step, double turning, RandomSampler & random);

/** Adds a ridge along a path, which swells and thins, and fades at both ends. */
void
AddStrand(View<float>                image,
          double                     pitch,
          const std::vector<Point> & path,
          double                     width,
          double                     height,
          RandomSampler &            random);

/** Normal noise of unit deviation, blurred by so many pixels and scaled back up. */
Plane
RandomNoise(int width, int height, double blur, RandomSampler & random, const Threads & threads);
} // namespace microcalc

#endif
