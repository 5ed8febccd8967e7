#include "microcalc/Dice.h"

#include "features/Geometry.h"
#include "microcalc/ShapeAlgebra.h"

#include <algorithm>

namespace microcalc
{
Shape
FilledHull(const Shape & shape)
{
  return shape.empty() ? Shape() : PixelsInside(ConvexHull(shape));
}

double
Dice(const Shape & a, const Shape & b)
{
  return 2.0 * Area(Intersection(a, b)) / std::max<std::size_t>(1, Area(a) + Area(b));
}

HullDice
MeasureHullDice(const Shape & calcifications, const Shape & annotation)
{
  return { Dice(FilledHull(Intersection(calcifications, annotation)), annotation),
           Dice(FilledHull(calcifications), annotation) };
}
} // namespace microcalc
