#include "microcalc/Dice.h"

#include "microcalc/ShapeAlgebra.h"

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace microcalc
{
namespace
{
/** For each row from the shape's first to its last, the least whole x within the hull. With a sign of -1, that of
 * the shape's mirror image. */
std::vector<int>
HullEdge(const Shape & shape, int sign)
{
  struct Corner
  {
    std::int64_t x;
    std::int64_t y;
  };
  std::vector<Corner> chain;
  for (const Run & run : shape)
  {
    Corner next{ sign > 0 ? run.begin : 1 - run.end, run.y };
    if (!chain.empty() && chain.back().y == next.y)
    {
      next.x = std::min(next.x, chain.back().x);
      chain.pop_back();
    }
    for (; chain.size() > 1; chain.pop_back())
    {
      const Corner & a = chain[chain.size() - 2];
      const Corner & b = chain.back();
      if ((b.x - a.x) * (next.y - a.y) < (next.x - a.x) * (b.y - a.y))
      {
        break;
      }
    }
    chain.push_back(next);
  }
  std::vector<int> edge{ static_cast<int>(chain.front().x) };
  for (std::size_t index = 1; index < chain.size(); ++index)
  {
    const Corner & a = chain[index - 1];
    const Corner & b = chain[index];
    for (std::int64_t step = 1; step <= b.y - a.y; ++step)
    {
      edge.push_back(a.x + std::ceil(static_cast<double>((b.x - a.x) * step) / (b.y - a.y)));
    }
  }
  return edge;
}
} // namespace

Shape
FilledHull(const Shape & shape)
{
  if (shape.empty())
  {
    return {};
  }
  const std::vector<int> left = HullEdge(shape, 1);
  const std::vector<int> mirroredRight = HullEdge(shape, -1);
  Shape                  hull;
  for (std::size_t row = 0; row < left.size(); ++row)
  {
    hull.push_back({ shape.front().y + static_cast<int>(row), left[row], 1 - mirroredRight[row] });
  }
  return Normalized(std::move(hull));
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
