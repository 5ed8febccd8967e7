#include "microcalc/Dice.h"

#include "features/Geometry.h"
#include "microcalc/detail/MaskAlgebra.h"

#include <algorithm>

namespace microcalc
{
RunLengthMask
FilledHull(const RunLengthMask & shape)
{
  return shape.empty() ? RunLengthMask() : PixelsInside(ConvexHull(shape));
}

double
Dice(const RunLengthMask & a, const RunLengthMask & b)
{
  return 2.0 * Area(Intersection(a, b)) / std::max<std::size_t>(1, Area(a) + Area(b));
}

HullDice
MeasureHullDice(const RunLengthMask & calcifications, const RunLengthMask & annotation)
{
  return { Dice(FilledHull(Intersection(calcifications, annotation)), annotation),
           Dice(FilledHull(calcifications), annotation) };
}
} // namespace microcalc
