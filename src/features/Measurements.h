#ifndef microcalc_Measurements_h
#define microcalc_Measurements_h

#include "features/Geometry.h"
#include "features/Texture.h"

namespace microcalc
{
/** What the paper's features summarize. Each list has a value per calcification for which that value is defined. */
struct Measurements
{
  Measurements(Pixels image, Spacing spacing, const RunLengthMask & finding);

  std::vector<RunLengthMask>   objects;
  std::vector<ShapeStatistics> figures;

  std::vector<double> areas;
  std::vector<double> perimeters;
  std::vector<double> eccentricities;
  std::vector<double> elongations;
  std::vector<double> circularities;
  std::vector<double> solidities;
  std::vector<double> extents;
  std::vector<double> centroidDistances;
  std::vector<double> neighbourDistances;
  std::vector<double> intensities;
  std::vector<double> innerDeviations;
  std::vector<double> backgrounds;
  std::vector<double> contrasts;

  ShapeStatistics hull;
  Intensities     hullIntensities;
  Texture         hullTexture;
  double          orientationSpread = statistics::Undefined;
};
} // namespace microcalc

#endif
