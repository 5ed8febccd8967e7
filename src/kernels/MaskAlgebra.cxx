#include "microcalc/detail/MaskAlgebra.h"

#include "kernels/DisjointSets.h"
#include "kernels/Rows.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace microcalc
{
namespace
{
constexpr auto StartsBefore = [](const Run & a, const Run & b) {
  return std::tie(a.y, a.begin) < std::tie(b.y, b.begin);
};

/** Adds a run that starts no sooner than the last. */
void
Extend(RunLengthMask & shape, const Run & run)
{
  if (!shape.empty() && shape.back().y == run.y && shape.back().end >= run.begin)
  {
    shape.back().end = std::max(shape.back().end, run.end);
  }
  else if (run.begin < run.end)
  {
    shape.push_back(run);
  }
}

/** The shape moved down by some rows, with the rows that come in from beyond the bounds filled. */
RunLengthMask
ShiftedWithForeground(const RunLengthMask & shape, int rows, const Box & bounds)
{
  RunLengthMask       moved = Shifted(shape, 0, rows);
  const RunLengthMask incoming =
    Filled(rows > 0 ? Box{ bounds.left, bounds.top, bounds.right, bounds.top + rows }
                    : Box{ bounds.left, bounds.bottom + rows, bounds.right, bounds.bottom });
  moved.insert(rows > 0 ? moved.begin() : moved.end(), incoming.begin(), incoming.end());
  return moved;
}

/** An intersection that searches the long shape, and so takes time only for what is kept of it. */
RunLengthMask
CutBy(const RunLengthMask & many, const RunLengthMask & few)
{
  RunLengthMask both;
  auto          first = many.begin();
  for (const Run & cut : few)
  {
    first = std::partition_point(
      first, many.end(), [&](const Run & run) { return std::tie(run.y, run.end) <= std::tie(cut.y, cut.begin); });
    const auto last =
      std::find_if(first, many.end(), [&](const Run & run) { return run.y != cut.y || run.begin >= cut.end; });
    if (first != last)
    {
      both.insert(both.end(), first, last)->begin = std::max(first->begin, cut.begin);
      both.back().end = std::min(both.back().end, cut.end);
    }
  }
  return both;
}
} // namespace

RunLengthMask
Filled(const Box & box)
{
  RunLengthMask shape;
  for (int y = box.top; y < box.bottom && box.left < box.right; ++y)
  {
    shape.push_back({ y, box.left, box.right });
  }
  return shape;
}

void
AppendNonZero(const std::uint8_t * row, int width, int y, RunLengthMask & shape)
{
  rows::AppendNonZero(row, width, y, shape);
}

RunLengthMask
Normalized(RunLengthMask runs)
{
  std::sort(runs.begin(), runs.end(), StartsBefore);
  RunLengthMask shape;
  for (const Run & run : runs)
  {
    Extend(shape, run);
  }
  return shape;
}

RunLengthMask
Shifted(RunLengthMask shape, int x, int y)
{
  for (Run & run : shape)
  {
    run = { run.y + y, run.begin + x, run.end + x };
  }
  return shape;
}

RunLengthMask
Intersection(const RunLengthMask & a, const RunLengthMask & b)
{
  if (const auto & [few, many] = std::minmax(a, b, [](auto & p, auto & q) { return p.size() < q.size(); });
      many.size() > 16 * few.size())
  {
    return CutBy(many, few);
  }
  RunLengthMask both;
  both.reserve(std::max(a.size(), b.size()));
  for (auto p = a.begin(), q = b.begin(); p != a.end() && q != b.end();)
  {
    const Run overlap{ p->y, std::max(p->begin, q->begin), std::min(p->end, q->end) };
    if (p->y == q->y && overlap.begin < overlap.end)
    {
      both.push_back(overlap);
    }
    const bool firstEndsSooner = p->y != q->y ? p->y < q->y : p->end < q->end;
    p += firstEndsSooner;
    q += !firstEndsSooner;
  }
  return both;
}

RunLengthMask
Union(RunLengthMask a, const RunLengthMask & b)
{
  a.insert(a.end(), b.begin(), b.end());
  return Normalized(std::move(a));
}

RunLengthMask
Difference(const RunLengthMask & a, const RunLengthMask & b)
{
  return b.empty() ? a : Intersection(a, Complement(b, BoundingBox(a)));
}

RunLengthMask
Clipped(const RunLengthMask & shape, const Box & box)
{
  RunLengthMask inside;
  for (const Run & run : shape)
  {
    const Run part{ run.y, std::max(run.begin, box.left), std::min(run.end, box.right) };
    if (run.y >= box.top && run.y < box.bottom && part.begin < part.end)
    {
      inside.push_back(part);
    }
  }
  return inside;
}

RunLengthMask
Complement(const RunLengthMask & shape, const Box & within)
{
  const RunLengthMask inside = Clipped(shape, within);
  RunLengthMask       rest;
  auto                run = inside.begin();
  for (int y = within.top; y < within.bottom; ++y)
  {
    int x = within.left;
    for (; run != inside.end() && run->y == y; x = run++->end)
    {
      if (x < run->begin)
      {
        rest.push_back({ y, x, run->begin });
      }
    }
    if (x < within.right)
    {
      rest.push_back({ y, x, within.right });
    }
  }
  return rest;
}

RunLengthMask
Dilated(const RunLengthMask & shape, double radiusX, double radiusY)
{
  const int     reach = static_cast<int>(radiusY);
  RunLengthMask grown;
  RunLengthMask merged;
  for (int dy = -reach; dy <= reach; ++dy)
  {
    const double height = dy == 0 ? 0 : dy / radiusY;
    const int    dx = static_cast<int>(radiusX * std::sqrt(1 - height * height) + 1e-9);
    // Each row of the ellipse gives runs that are already in order, and merging those is quicker than sorting all.
    merged.clear();
    auto earlier = grown.begin();
    for (const Run & run : shape)
    {
      const Run moved{ run.y + dy, run.begin - dx, run.end + dx };
      for (; earlier != grown.end() && StartsBefore(*earlier, moved); ++earlier)
      {
        Extend(merged, *earlier);
      }
      Extend(merged, moved);
    }
    std::for_each(earlier, grown.end(), [&](const Run & run) { Extend(merged, run); });
    grown.swap(merged);
  }
  return grown;
}

RunLengthMask
ErodedBySquare(const RunLengthMask & shape, int before, int after, const Box & bounds)
{
  RunLengthMask narrowed;
  for (Run run : shape)
  {
    run.begin += run.begin > bounds.left ? before : 0;
    run.end -= run.end < bounds.right ? after : 0;
    if (run.begin < run.end)
    {
      narrowed.push_back(run);
    }
  }
  RunLengthMask eroded = narrowed;
  for (int rows = -after; rows <= before; ++rows)
  {
    if (rows != 0)
    {
      eroded = Intersection(eroded, ShiftedWithForeground(narrowed, rows, bounds));
    }
  }
  return eroded;
}

RunLengthMask
WithoutHoles(const RunLengthMask & shape)
{
  // With a margin, the first object of the background is all that lies outside.
  const Box tight = BoundingBox(shape);
  const Box box{ tight.left - 1, tight.top - 1, tight.right + 1, tight.bottom + 1 };
  return Complement(ConnectedComponents(Complement(shape, box), false).front(), box);
}

std::size_t
Area(const RunLengthMask & shape)
{
  std::size_t area = 0;
  for (const Run & run : shape)
  {
    area += run.end - run.begin;
  }
  return area;
}

Box
BoundingBox(const RunLengthMask & shape)
{
  if (shape.empty())
  {
    return {};
  }
  Box box{ shape.front().begin, shape.front().y, shape.front().end, shape.back().y + 1 };
  for (const Run & run : shape)
  {
    box.left = std::min(box.left, run.begin);
    box.right = std::max(box.right, run.end);
  }
  return box;
}

Box
Widened(const Box & box, double mm, Spacing spacing, const Box & bounds)
{
  const int x = static_cast<int>(mm / spacing.x);
  const int y = static_cast<int>(mm / spacing.y);
  return { std::max(bounds.left, box.left - x),
           std::max(bounds.top, box.top - y),
           std::min(bounds.right, box.right + x),
           std::min(bounds.bottom, box.bottom + y) };
}

Point
Centroid(const RunLengthMask & shape)
{
  Point sum;
  for (const Run & run : shape)
  {
    sum.x += 0.5 * (run.end - run.begin) * (run.begin + run.end - 1);
    sum.y += 1.0 * (run.end - run.begin) * run.y;
  }
  const auto area = static_cast<double>(Area(shape));
  return { sum.x / area, sum.y / area };
}

const Run *
RunAt(const RunLengthMask & shape, int x, int y)
{
  const auto after = std::upper_bound(shape.begin(), shape.end(), Run{ y, x, x }, StartsBefore);
  return after != shape.begin() && std::prev(after)->y == y && x < std::prev(after)->end ? &*std::prev(after) : nullptr;
}

bool
Contains(const RunLengthMask & shape, int x, int y)
{
  return RunAt(shape, x, y) != nullptr;
}

bool
Contains(const RunLengthMask & shape, Point position)
{
  return Contains(shape, static_cast<int>(std::lround(position.x)), static_cast<int>(std::lround(position.y)));
}

Labelling
Label(const RunLengthMask & shape, bool diagonally)
{
  DisjointSets sets(shape.size());
  const int    reach = diagonally ? 1 : 0;
  std::size_t  above = 0;
  for (std::size_t index = 0; index < shape.size(); ++index)
  {
    const Run & run = shape[index];
    while (shape[above].y < run.y - 1 || (shape[above].y < run.y && shape[above].end + reach <= run.begin))
    {
      ++above;
    }
    for (std::size_t other = above; shape[other].y < run.y && shape[other].begin < run.end + reach; ++other)
    {
      sets.Join(other, index);
    }
  }
  Labelling labelling;
  labelling.objectOfRun = std::move(sets).Number(labelling.objects);
  return labelling;
}

std::vector<RunLengthMask>
ConnectedComponents(const RunLengthMask & shape, bool diagonally)
{
  const Labelling            labelling = Label(shape, diagonally);
  std::vector<RunLengthMask> objects(labelling.objects);
  for (std::size_t index = 0; index < shape.size(); ++index)
  {
    objects[labelling.objectOfRun[index]].push_back(shape[index]);
  }
  return objects;
}

RunLengthMask
WithoutObjectsSmallerThan(const RunLengthMask & shape, std::size_t pixels)
{
  const Labelling          labelling = Label(shape);
  std::vector<std::size_t> areas(labelling.objects);
  for (std::size_t index = 0; index < shape.size(); ++index)
  {
    areas[labelling.objectOfRun[index]] += shape[index].end - shape[index].begin;
  }
  std::vector<bool> keep(areas.size());
  std::transform(areas.begin(), areas.end(), keep.begin(), [pixels](std::size_t area) { return area >= pixels; });
  return Selected(shape, labelling, keep);
}

RunLengthMask
ObjectsCentredIn(const RunLengthMask & shape, const RunLengthMask & region)
{
  std::vector<bool> keep;
  for (const RunLengthMask & object : ConnectedComponents(shape))
  {
    keep.push_back(Contains(region, Centroid(object)));
  }
  return Selected(shape, Label(shape), keep);
}

RunLengthMask
Selected(const RunLengthMask & shape, const Labelling & labelling, const std::vector<bool> & keep)
{
  RunLengthMask kept;
  kept.reserve(shape.size());
  for (std::size_t index = 0; index < shape.size(); ++index)
  {
    if (keep[labelling.objectOfRun[index]])
    {
      kept.push_back(shape[index]);
    }
  }
  return kept;
}
} // namespace microcalc
