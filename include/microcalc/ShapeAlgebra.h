#ifndef microcalc_ShapeAlgebra_h
#define microcalc_ShapeAlgebra_h

#include "MicrocalcificationExport.h"
#include "microcalc/Shape.h"

#include <cstddef>
#include <cstdint>
#include <vector>

namespace microcalc
{
Microcalcification_EXPORT Shape
Filled(const Box & box);

/** Appends the runs of non-zero pixels in row y. */
Microcalcification_EXPORT void
AppendNonZero(const std::uint8_t * row, int width, int y, Shape & shape);

/** Sorts and joins runs that come in any order and may overlap. */
Microcalcification_EXPORT Shape
Normalized(Shape runs);

Microcalcification_EXPORT Shape
Shifted(Shape shape, int x, int y);

Microcalcification_EXPORT Shape
Intersection(const Shape & a, const Shape & b);

Microcalcification_EXPORT Shape
Union(Shape a, const Shape & b);

/** The pixels of the first that are not in the second. */
Microcalcification_EXPORT Shape
Difference(const Shape & a, const Shape & b);

Microcalcification_EXPORT Shape
Clipped(const Shape & shape, const Box & box);

Microcalcification_EXPORT Shape
Complement(const Shape & shape, const Box & within);

/** Grows a shape by an ellipse with these radii, in pixels. */
Microcalcification_EXPORT Shape
Dilated(const Shape & shape, double radiusX, double radiusY);

/** Keeps the pixels whose square, from `before` pixels up and left to `after` down and right, is all foreground.
 * What lies beyond the bounds counts as foreground. */
Microcalcification_EXPORT Shape
ErodedBySquare(const Shape & shape, int before, int after, const Box & bounds);

/** Adds the background that the shape encloses. */
Microcalcification_EXPORT Shape
WithoutHoles(const Shape & shape);

Microcalcification_EXPORT std::size_t
                          Area(const Shape & shape);

/** Empty for an empty shape. */
Microcalcification_EXPORT Box
BoundingBox(const Shape & shape);

/** By a margin on each side, as far as the bounds allow. */
Microcalcification_EXPORT Box
Widened(const Box & box, double mm, Spacing spacing, const Box & bounds);

/** The mean of the pixels' positions. The shape must not be empty. */
Microcalcification_EXPORT Point
Centroid(const Shape & shape);

/** The run that holds a pixel, or null. */
Microcalcification_EXPORT const Run *
RunAt(const Shape & shape, int x, int y);

Microcalcification_EXPORT bool
Contains(const Shape & shape, int x, int y);

/** Whether it holds the pixel nearest to a position. */
Microcalcification_EXPORT bool
Contains(const Shape & shape, Point position);

/** The connected objects of a shape, numbered in the reading order of their first pixels. */
struct Labelling
{
  std::vector<std::uint32_t> objectOfRun;
  std::size_t                objects = 0;
};

/** Pixels that touch at a corner are connected, unless `diagonally` is off. */
Microcalcification_EXPORT Labelling
Label(const Shape & shape, bool diagonally = true);

Microcalcification_EXPORT std::vector<Shape>
                          Objects(const Shape & shape, bool diagonally = true);

Microcalcification_EXPORT Shape
WithoutObjectsSmallerThan(const Shape & shape, std::size_t pixels);

/** The objects whose centroids lie in a region, whole. */
Microcalcification_EXPORT Shape
ObjectsCentredIn(const Shape & shape, const Shape & region);

/** The runs of the objects that are marked to be kept. */
Microcalcification_EXPORT Shape
Selected(const Shape & shape, const Labelling & labelling, const std::vector<bool> & keep);
} // namespace microcalc

#endif
