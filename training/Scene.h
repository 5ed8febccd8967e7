#ifndef microcalc_Scene_h
#define microcalc_Scene_h

#include "simulation/Calcium.h"

namespace microcalc
{
/** Tissue with simulated calcium and faults in it, as some detector or scanner would have recorded it. */
struct Scene
{
  Plane                 image;
  double                pitch = 0;
  std::vector<Particle> calcifications;
  std::vector<Particle> plaques; ///< Calcium in the walls of arteries.
};

/** On real tissue, which is blurred, resampled, made noisier and requantized by chance. */
Scene
SceneOnTissue(Pixels tissue, double pitch, RandomSampler & random);

/** On simulated tissue, with a digital detector's noise and some vendor's processing. */
Scene
SimulatedScene(RandomSampler & random);
} // namespace microcalc

#endif
