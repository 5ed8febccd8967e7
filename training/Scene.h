#ifndef microcalc_Scene_h
#define microcalc_Scene_h

#include "Deposits.h"

namespace microcalc
{
/** A square of tissue with simulated calcium and faults in it, as some detector or scanner would have recorded it. */
struct Scene
{
  static constexpr double SideMm = 19.6;

  Plane                image;
  double               pitch = 0;
  RunLengthMask        region;
  std::vector<Deposit> deposits;
  std::vector<double>  strengths; ///< Of each deposit's Laplacian, in units of the noise. Negative if it is hidden.
  bool                 isExact = false; ///< If not, its tissue is real, and may hold calcium that is not listed.

  Point
  Anywhere(RandomSampler & random) const
  {
    return { random.Between(0, image.width * pitch), random.Between(0, image.height * pitch) };
  }

  /** Marks the deposits whose middles lie where a plane is above some level. */
  void
  Hide(Pixels cover, float level);
};

/** On a random part of real tissue, which is resampled, made noisier and requantized by chance. */
Scene
SceneOnTissue(Pixels tissue, double pitch, bool hard, RandomSampler & random);

/** On simulated tissue, with a digital detector's noise and some vendor's processing. */
Scene
SimulatedScene(bool hard, RandomSampler & random);

/** The middle of a real crop with nothing added, recorded anew by chance. It may be smaller than other scenes. */
Scene
RealScene(Pixels crop, double pitch, RandomSampler & random);
} // namespace microcalc

#endif
