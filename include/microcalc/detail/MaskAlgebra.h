#ifndef microcalc_MaskAlgebra_h
#define microcalc_MaskAlgebra_h

#include "MicrocalcificationExport.h"
#include "microcalc/RunLengthMask.h"

#include <cstddef>
#include <cstdint>
#include <vector>

namespace microcalc
{
Microcalcification_EXPORT RunLengthMask
Filled(const Box & box);

/** Appends the runs of non-zero pixels in row y. */
Microcalcification_EXPORT void
AppendNonZero(const std::uint8_t * row, int width, int y, RunLengthMask & shape);

/** Sorts and joins runs that come in any order and may overlap. */
Microcalcification_EXPORT RunLengthMask
Normalized(RunLengthMask runs);

Microcalcification_EXPORT RunLengthMask
Shifted(RunLengthMask shape, int x, int y);

Microcalcification_EXPORT RunLengthMask
Intersection(const RunLengthMask & a, const RunLengthMask & b);

Microcalcification_EXPORT RunLengthMask
Union(RunLengthMask a, const RunLengthMask & b);

/** The pixels of the first that are not in the second. */
Microcalcification_EXPORT RunLengthMask
Difference(const RunLengthMask & a, const RunLengthMask & b);

Microcalcification_EXPORT RunLengthMask
Clipped(const RunLengthMask & shape, const Box & box);

Microcalcification_EXPORT RunLengthMask
Complement(const RunLengthMask & shape, const Box & within);

/** Grows a shape by an ellipse with these radii, in pixels. */
Microcalcification_EXPORT RunLengthMask
Dilated(const RunLengthMask & shape, double radiusX, double radiusY);

/** Keeps the pixels whose square, from `before` pixels up and left to `after` down and right, is all foreground.
 * What lies beyond the bounds counts as foreground. */
Microcalcification_EXPORT RunLengthMask
ErodedBySquare(const RunLengthMask & shape, int before, int after, const Box & bounds);

/** Adds the background that the shape encloses. */
Microcalcification_EXPORT RunLengthMask
WithoutHoles(const RunLengthMask & shape);

Microcalcification_EXPORT std::size_t
Area(const RunLengthMask & shape);

/** Empty for an empty shape. */
Microcalcification_EXPORT Box
BoundingBox(const RunLengthMask & shape);

/** By a margin on each side, as far as the bounds allow. */
Microcalcification_EXPORT Box
Widened(const Box & box, double mm, Spacing spacing, const Box & bounds);

/** The mean of the pixels' positions. The shape must not be empty. */
Microcalcification_EXPORT Point
Centroid(const RunLengthMask & shape);

/** The run that holds a pixel, or null. */
Microcalcification_EXPORT const Run *
RunAt(const RunLengthMask & shape, int x, int y);

Microcalcification_EXPORT bool
Contains(const RunLengthMask & shape, int x, int y);

/** Whether it holds the pixel nearest to a position. */
Microcalcification_EXPORT bool
Contains(const RunLengthMask & shape, Point position);

/** The connected objects of a shape, numbered in the reading order of their first pixels. */
struct Labelling
{
  std::vector<std::uint32_t> objectOfRun;
  std::size_t                objects = 0;
};

/** Pixels that touch at a corner are connected, unless `diagonally` is off. */
Microcalcification_EXPORT Labelling
Label(const RunLengthMask & shape, bool diagonally = true);

Microcalcification_EXPORT std::vector<RunLengthMask>
ConnectedComponents(const RunLengthMask & shape, bool diagonally = true);

Microcalcification_EXPORT RunLengthMask
WithoutObjectsSmallerThan(const RunLengthMask & shape, std::size_t pixels);

/** The objects whose centroids lie in a region, whole. */
Microcalcification_EXPORT RunLengthMask
ObjectsCentredIn(const RunLengthMask & shape, const RunLengthMask & region);

/** The runs of the objects that are marked to be kept. */
Microcalcification_EXPORT RunLengthMask
Selected(const RunLengthMask & shape, const Labelling & labelling, const std::vector<bool> & keep);
} // namespace microcalc

#endif
