#ifndef microcalc_ScaleSpace_h
#define microcalc_ScaleSpace_h

#include "microcalc/detail/Plane.h"
#include "microcalc/detail/Threads.h"

#include <array>
#include <vector>

namespace microcalc
{
/** A blurred copy of the image on a square grid, which is centred on the image so that mirroring commutes with it.
 * Positions are millimetres from the centre of the image's first pixel. */
struct Microcalcification_EXPORT Layer
{
  Plane  values;
  double pitch = 0;
  Point  origin;

  Point
  Index(Point mm) const
  {
    return { (mm.x - origin.x) / pitch, (mm.y - origin.y) / pitch };
  }

  Point
  Position(double x, double y) const
  {
    return { origin.x + x * pitch, origin.y + y * pitch };
  }

  /** Bilinear, and the nearest value beyond the edges. */
  float
  At(Point mm) const;
};

/** Of all of the pixels in a mask. NaN for an empty one. */
double
QuantileOf(Pixels image, const RunLengthMask & mask, double share);

/** The image on a grid of 0.1 mm, blurred only enough to resample it. */
Layer
OnFinestGrid(Pixels image, Spacing spacing, const Threads & threads);

/** On a grid of twice the pitch, after a Gaussian of `blur` millimetres. */
Layer
Halved(const Layer & layer, double blur, const Threads & threads);

/** The standard deviation of a layer's Laplacian, with spots and edges discounted, in cells of 1.2 mm. It is measured
 * within a region of the image, and is huge far from it. */
Layer
LocalNoise(const Layer & smoothed, Spacing spacing, const RunLengthMask & region, const Threads & threads);

/** 1 in the cells whose centres lie in a region of the image, and otherwise 0. */
Plane
CellsWithin(const Layer & cells, Spacing spacing, const RunLengthMask & region);

/** A point where the image curves down in every direction. */
struct Peak
{
  Point  position;
  int    scale = 0;
  double strength = 0; ///< In standard deviations of the local noise.
};

/** An image at the scales of calcifications, with the local noise at each. Being on fixed grids in millimetres, what
 * follows from it hardly depends on the image's pixel size. */
class Microcalcification_EXPORT ScaleSpace
{
public:
  static constexpr int    Scales = 3;
  static constexpr double FinestBlurCells = 0.9;

  ScaleSpace(Pixels image, Spacing spacing);

  /** The image on the finest grid, blurred only enough to resample it. */
  const Layer &
  Detail() const
  {
    return m_Detail;
  }

  const Layer &
  Smoothed(int scale) const
  {
    return m_Smoothed[scale];
  }

  /** The standard deviation of the Laplacian of a smoothed layer, with spots and edges discounted. */
  double
  Noise(int scale, Point mm) const
  {
    return m_Noise[scale].At(mm);
  }

  /** The peaks of every scale. One that shows at several scales is given at its strongest. */
  std::vector<Peak>
  Peaks(double leastStrength, const Threads & threads) const;

private:
  Layer                     m_Detail;
  std::array<Layer, Scales> m_Smoothed;
  std::array<Layer, Scales> m_Noise;
};
} // namespace microcalc

#endif
