#include "segmentation/Margins.h"

#include <algorithm>

namespace microcalc
{
namespace
{
/** In cells. Over so long a stretch, a cluster that the edge cuts touches it in few places. */
constexpr int Stretch = 30;
constexpr int Deepest = 24;

/** The cells as they lie from one edge of the image. */
struct Edge
{
  const Cells &         cells;
  const RunLengthMask & interior;
  bool                  vertical;
  bool                  far;

  int
  Length() const
  {
    return vertical ? cells.means.height : cells.means.width;
  }

  std::pair<int, int>
  Cell(int along, int depth) const
  {
    const int across = far ? (vertical ? cells.means.width : cells.means.height) - 1 - depth : depth;
    return vertical ? std::pair(across, along) : std::pair(along, across);
  }

  /** How many cells the margin takes at one place, or 0. */
  int
  Depth(int along, double white, double leastStep) const
  {
    const auto high = [&](int depth) {
      const auto [x, y] = Cell(along, depth);
      return cells.lows.Near(x, y) + cells.ranges.Near(x, y);
    };
    int depth = 0;
    while (depth < Deepest && high(depth) > white - leastStep / 4)
    {
      ++depth;
    }
    // A fold of skin fades over several cells, and the drop at the skin line is into air.
    const auto [x, y] = Cell(along, depth + 8);
    const bool sharp =
      depth > 0 && high(depth - 1) - high(depth) > leastStep + 2 * std::max(0.0F, high(depth) - high(depth + 2));
    return sharp && Contains(interior, x, y) ? depth : 0;
  }
};
} // namespace

RunLengthMask
FindMargins(const Cells & cells, const RunLengthMask & breast, double white, double leastStep)
{
  const RunLengthMask interior = cells.Erode(breast, 2);
  RunLengthMask       runs;
  for (int side = 0; side < 4; ++side)
  {
    const Edge       edge{ cells, interior, side < 2, side % 2 == 1 };
    std::vector<int> depths(edge.Length());
    for (int along = 0; along < edge.Length(); ++along)
    {
      depths[along] = edge.Depth(along, white, leastStep);
    }
    for (int along = 0; along < edge.Length(); ++along)
    {
      const auto within = [&](int reach) {
        return std::pair(depths.begin() + std::max(0, along - reach),
                         depths.begin() + std::min(edge.Length(), along + reach + 1));
      };
      const auto [first, last] = within(Stretch / 2);
      if (last - first - std::count(first, last, 0) >= Stretch / 5)
      {
        const auto [near, far] = within(2);
        for (int depth = 0; depth < std::max(1, *std::max_element(near, far)); ++depth)
        {
          const auto [x, y] = edge.Cell(along, depth);
          runs.push_back({ y, x, x + 1 });
        }
      }
    }
  }
  return Clipped(Normalized(std::move(runs)), cells.means.Bounds());
}
} // namespace microcalc
