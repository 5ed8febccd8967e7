#ifndef microcalc_PhantomLayout_h
#define microcalc_PhantomLayout_h

#include "simulation/Calcium.h"

#include <string>

/** Where things lie in a simulated study. Positions are millimetres in a left breast, with the chest wall at x = 0. */
namespace microcalc
{
constexpr double DetectorWidthMm = 140;
constexpr double DetectorHeightMm = 200;

class BreastForm
{
public:
  BreastForm(double depthMm, double halfHeightMm, bool oblique);

  /** About the distance under the skin, and negative in the air. */
  double
  UnderSkin(Point at) const;

  /** What remains of the breast's bulk once its thickness is equalized, as it is for presentation. */
  double
  Bulk(Point at, double underSkin) const;

  /** Anywhere that lies this far under the skin, and no deeper than the most. */
  Point
  RandomPlace(RandomSampler & random, double leastMm = 18, double mostMm = 1000) const;

  /** From the nipple towards the chest wall, and then towards the top of the image. */
  Point
  FromNipple(double alongMm, double acrossMm) const;

  double depth;

private:
  double m_HalfHeight;
  bool   m_Oblique;
  Point  m_Outwards;
  Point  m_Nipple;
};

/** One cluster in space, as the CC and the MLO view show it. */
struct PlacedCluster
{
  bool                                 malignant = false;
  std::string                          quadrant;
  std::array<Point, 2>                 centres;
  std::array<std::vector<Particle>, 2> particles;
};

/** Malignant and benign by turns. With a diameter of 0, each kind has calcifications of its own size. */
std::vector<PlacedCluster>
RandomClusters(const std::array<BreastForm, 2> & forms, unsigned count, double diameter, RandomSampler & random);

/** About so many round calcifications throughout the gland, some of them in clumps. */
std::vector<Particle>
DiffuseCalcium(const BreastForm & form, int count, RandomSampler & random);

/** A few groups in the skin, of which a view shows only those that it sees edge on or in a fold. */
std::vector<Particle>
SkinCalcium(const BreastForm & form, RandomSampler & random);
} // namespace microcalc

#endif
