#ifndef microcalc_Geometry_h
#define microcalc_Geometry_h

#include "MicrocalcificationExport.h"
#include "microcalc/RunLengthMask.h"

#include <vector>

/** Measures of shapes in millimetres, with each pixel taken as a rectangle. */
namespace microcalc
{

/** The ellipse with the same second moments. */
struct Ellipse
{
  double major = 0; ///< With the minor axis, a whole length.
  double minor = 0;
  double angle = 0;

  double
  Eccentricity() const;

  double
  Elongation() const
  {
    return major / minor;
  }
};

/** From the variances and covariance. */
Ellipse
EllipseOf(double xx, double xy, double yy);

struct ShapeStatistics
{
  double  area = 0;
  double  perimeter = 0;
  double  boxArea = 0;
  Point   centre;
  Ellipse ellipse;

  double
  Circularity() const;

  double
  Extent() const
  {
    return area / boxArea;
  }
};

/** The shape must not be empty. */
ShapeStatistics
MeasureShape(const RunLengthMask & shape, Spacing spacing);

/** A convex polygon, in pixels. */
using Hull = std::vector<Point>;

/** Around the corners of the pixels, so that it always has an area. */
Microcalcification_EXPORT Hull
ConvexHull(const RunLengthMask & shape);

ShapeStatistics
MeasureHull(const Hull & hull, Spacing spacing);

/** The pixels whose centres a hull holds. */
Microcalcification_EXPORT RunLengthMask
PixelsInside(const Hull & hull);

/** From each point to the nearest other. Empty for fewer than two. */
std::vector<double>
NearestNeighbourDistances(std::vector<Point> points);
} // namespace microcalc

#endif
