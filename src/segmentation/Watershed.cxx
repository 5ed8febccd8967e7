#include "segmentation/Watershed.h"

#include "kernels/DisjointSets.h"
#include "microcalc/detail/MaskAlgebra.h"

namespace microcalc
{
namespace
{
/** No cell with a lower logit belongs to an object. */
constexpr float LeastLogit = -3;
constexpr float LeastProminence = 0.8F;
/** A faint object's edge is this far below its peak. Others have theirs at a probability of one half. */
constexpr float FaintDepth = 1.2F;
/** So has what is not a speck, once its peak is this high. */
constexpr float PlainDepth = 7;
/** Peaks are one object if their saddle is higher than this. Rods and rims are uneven, and hold together for longer. */
constexpr float SpeckJoiningLogit = 0.5F;
constexpr float JoiningLogit = -1.5F;

struct Cell
{
  int   x;
  int   y;
  float logit;
};

bool
IsSpeck(const CalciumMap & map, const Cell & cell)
{
  const auto & kinds = map.Kinds(cell.x, cell.y);
  return std::max_element(kinds.begin(), kinds.end()) == kinds.begin();
}

float
HighestLogit(const CalciumMap & map, const RunLengthMask & cells)
{
  float highest = LeastLogit;
  for (const Run & run : cells)
  {
    for (int x = run.begin; x < run.end; ++x)
    {
      highest = std::max(highest, map.Logit(x, run.y));
    }
  }
  return highest;
}

void
Flood(const CalciumMap & map, const RunLengthMask & component, std::vector<MapObject> & objects)
{
  std::vector<Cell> cells;
  for (const Run & run : component)
  {
    for (int x = run.begin; x < run.end; ++x)
    {
      cells.push_back({ x, run.y, map.Logit(x, run.y) });
    }
  }
  std::stable_sort(cells.begin(), cells.end(), [](const Cell & a, const Cell & b) { return a.logit > b.logit; });

  // A basin's root is its first cell, and so its peak.
  const Box        box = BoundingBox(component);
  const auto       place = [&](int x, int y) { return (y - box.top + 1) * (box.Width() + 2) + x - box.left + 1; };
  std::vector<int> flooded(place(box.right, box.bottom) + 1, -1);
  DisjointSets     basins(cells.size());
  for (std::uint32_t index = 0; index < cells.size(); ++index)
  {
    const Cell &               cell = cells[index];
    std::vector<std::uint32_t> around;
    for (int side = 0; side < 9; ++side)
    {
      const int other = flooded[place(cell.x + side % 3 - 1, cell.y + side / 3 - 1)];
      around.insert(around.end(), other >= 0 ? 1 : 0, other);
    }
    std::sort(around.begin(), around.end());
    const bool joinsAll = cell.logit > (IsSpeck(map, cell) ? SpeckJoiningLogit : JoiningLogit);
    for (const std::uint32_t other : around)
    {
      const std::uint32_t lower = std::max(basins.Root(index), basins.Root(other));
      if (joinsAll || cells[lower].logit - cell.logit < LeastProminence)
      {
        basins.Join(index, other);
      }
    }
    flooded[place(cell.x, cell.y)] = static_cast<int>(index);
  }

  std::size_t            count = 0;
  const auto             basinOf = std::move(basins).Number(count);
  std::vector<MapObject> whole;
  for (std::size_t index = 0; index < cells.size(); ++index)
  {
    const Cell & cell = cells[index];
    if (basinOf[index] == whole.size())
    {
      const float highest = IsSpeck(map, cell) ? 0 : std::clamp(cell.logit - PlainDepth, JoiningLogit, 0.0F);
      whole.push_back({ {}, cell.logit, std::clamp(cell.logit - FaintDepth, LeastLogit, highest) });
    }
    if (MapObject & basin = whole[basinOf[index]]; cell.logit >= basin.level)
    {
      basin.cells.push_back({ cell.y, cell.x, cell.x + 1 });
    }
  }
  for (MapObject & basin : whole)
  {
    for (RunLengthMask & part : ConnectedComponents(Normalized(std::move(basin.cells))))
    {
      // Any other part is only a shoulder of the peak, unless it rises as far as an object must.
      const float peak = HighestLogit(map, part);
      if (peak >= basin.level + LeastProminence)
      {
        objects.push_back({ std::move(part), peak, basin.level });
      }
    }
  }
}
} // namespace

std::vector<MapObject>
SeparateObjects(const CalciumMap & map)
{
  std::vector<MapObject> objects;
  for (const RunLengthMask & component : ConnectedComponents(map.Above(LeastLogit)))
  {
    Flood(map, component, objects);
  }
  return objects;
}
} // namespace microcalc
