#ifndef microcalc_Anatomy_h
#define microcalc_Anatomy_h

#include "microcalc/RunLengthMask.h"

#include <array>
#include <limits>
#include <string>
#include <vector>

namespace microcalc
{
/** The landmarks of a breast whose outline shows. Positions are pixels. */
struct Anatomy
{
  std::vector<Point>   skinLine; ///< In order, about 2 mm apart, without the parts that the image's edge cuts off.
  Point                nipple;
  std::array<Point, 2> chestWall{}; ///< The ends of the pectoral muscle's edge, or else of the breast's cut edge.
  bool                 hasMuscle = false;
};

/** Where a finding's centre lies. The nipple line runs from the nipple to the chest wall, at right angles to it. */
struct Location
{
  double      nippleDistanceMm = 0;
  double      alongMm = 0;  ///< From the nipple, along the nipple line.
  double      acrossMm = 0; ///< From the nipple line, towards the top of the image.
  std::string depth;        ///< Its third of the nipple line: "anterior", "middle" or "posterior".
};

/** What a finding's features take from beyond its own outlines. docs/features.md defines each. NaN is not known. */
struct Context
{
  static constexpr double Unknown = std::numeric_limits<double>::quiet_NaN();

  double rodCount = Unknown;
  double rodLengthMm = Unknown;
  double faintCount = Unknown;
  double faintCountAround = Unknown;
  double faintRatio = Unknown;
  double arteryShare = Unknown;
  double skinNearness = Unknown;
  double periphery = Unknown;
  double diffuseness = Unknown;
  double ductAlignment = Unknown;
};
} // namespace microcalc

#endif
