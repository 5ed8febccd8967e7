#ifndef microcalc_Calcium_h
#define microcalc_Calcium_h

#include "microcalc/detail/Plane.h"
#include "simulation/RandomSampler.h"

#include <array>

/** Simulated calcifications. Lengths are millimetres, and positions are from the centre of the first pixel. */
namespace microcalc
{
/** An ellipsoid with an uneven edge. */
struct Particle
{
  Point                 centre;
  double                length = 0;
  double                width = 0;
  double                angle = 0;
  std::array<double, 6> bumps{};     ///< The cosine and sine parts of the edge's harmonics 3 to 5.
  double                hollow = 0;  ///< The share of the radius that holds no calcium.
  double                density = 1; ///< Grey levels for each millimetre of thickness.
};

/** A particle of about some diameter: round at an irregularity of 0, and jagged at 1. */
Particle
RandomParticle(Point centre, double diameter, double irregularity, RandomSampler & random);

/** A particle as a detector sees it, in the part of the image that it touches. */
struct Shadow
{
  Shadow(const Particle & particle, double pitch, double blur);

  /** The root of the sum of squares. Over the deviation of white noise, it is an ideal observer's signal to noise. */
  double
  Energy() const;

  void
  AddTo(View<float> image, double gain = 1) const;

  Box   box;
  Plane intensities;
};

enum class ClusterKind : std::uint8_t
{
  Round,       ///< Benign: smooth, alike and loosely grouped.
  Pleomorphic, ///< Malignant: many, uneven and unlike.
  Linear       ///< Malignant: casts along a branching duct.
};

/** The particles of a cluster around (0, 0), of about some diameter. */
std::vector<Particle>
RandomCluster(ClusterKind kind, double diameter, RandomSampler & random);

/** A coarse calcification, or with `lucent` a shell. */
Particle
RandomCoarse(Point centre, bool lucent, RandomSampler & random);

/** Plaques along both walls of an artery that follows a path. */
std::vector<Particle>
VesselPlaques(const std::vector<Point> & path, double bore, RandomSampler & random);
} // namespace microcalc

#endif
