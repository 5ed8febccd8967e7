#ifndef microcalc_PointGrid_h
#define microcalc_PointGrid_h

#include "microcalc/RunLengthMask.h"

#include <cmath>
#include <cstdint>
#include <unordered_map>
#include <vector>

namespace microcalc
{
inline double
Distance(Point a, Point b)
{
  return std::sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

/** The distance from a line, which is positive on the right as one goes along it in the image. */
inline double
SideOfLine(Point at, Point from, Point to)
{
  return ((to.x - from.x) * (at.y - from.y) - (to.y - from.y) * (at.x - from.x)) / Distance(from, to);
}

inline Point
InMillimetres(Point pixels, Spacing spacing)
{
  return { pixels.x * spacing.x, pixels.y * spacing.y };
}

/** Points sorted into cells, to find those near one without visiting all. Cell (0, 0) starts at the origin. */
class PointGrid
{
public:
  PointGrid(const std::vector<Point> & points, Point cell)
    : m_Cell(cell)
  {
    for (std::size_t index = 0; index < points.size(); ++index)
    {
      m_Members[Key(points[index], 0, 0)].push_back(index);
    }
  }

  /** The indices of the points in a position's cell, or in one so many cells from it. */
  const std::vector<std::size_t> &
  Cell(Point at, int right = 0, int down = 0) const
  {
    const auto found = m_Members.find(Key(at, right, down));
    return found == m_Members.end() ? m_None : found->second;
  }

  /** Visits the points of the nine cells around a position, which include all within one cell's size of it. */
  template <typename TVisit>
  void
  ForEachNear(Point at, const TVisit & visit) const
  {
    for (int cell = 0; cell < 9; ++cell)
    {
      for (const std::size_t index : Cell(at, cell % 3 - 1, cell / 3 - 1))
      {
        visit(index);
      }
    }
  }

private:
  std::int64_t
  Key(Point at, int right, int down) const
  {
    return (static_cast<std::int64_t>(std::floor(at.y / m_Cell.y)) + down) * (std::int64_t{ 1 } << 32) +
           static_cast<std::int64_t>(std::floor(at.x / m_Cell.x)) + right;
  }

  Point                                                      m_Cell;
  std::unordered_map<std::int64_t, std::vector<std::size_t>> m_Members;
  std::vector<std::size_t>                                   m_None;
};
} // namespace microcalc

#endif
