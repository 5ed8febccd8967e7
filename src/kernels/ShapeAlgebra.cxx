#include "microcalc/ShapeAlgebra.h"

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
Extend(Shape & shape, const Run & run)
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
Shape
ShiftedWithForeground(const Shape & shape, int rows, const Box & bounds)
{
  Shape       moved = Shifted(shape, 0, rows);
  const Shape incoming = Filled(rows > 0 ? Box{ bounds.left, bounds.top, bounds.right, bounds.top + rows }
                                         : Box{ bounds.left, bounds.bottom + rows, bounds.right, bounds.bottom });
  moved.insert(rows > 0 ? moved.begin() : moved.end(), incoming.begin(), incoming.end());
  return moved;
}

/** An intersection that searches the long shape, and so takes time only for what is kept of it. */
Shape
CutBy(const Shape & many, const Shape & few)
{
  Shape both;
  auto  first = many.begin();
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

Shape
Filled(const Box & box)
{
  Shape shape;
  for (int y = box.top; y < box.bottom && box.left < box.right; ++y)
  {
    shape.push_back({ y, box.left, box.right });
  }
  return shape;
}

void
AppendNonZero(const std::uint8_t * row, int width, int y, Shape & shape)
{
  rows::AppendNonZero(row, width, y, shape);
}

Shape
Normalized(Shape runs)
{
  std::sort(runs.begin(), runs.end(), StartsBefore);
  Shape shape;
  for (const Run & run : runs)
  {
    Extend(shape, run);
  }
  return shape;
}

Shape
Shifted(Shape shape, int x, int y)
{
  for (Run & run : shape)
  {
    run = { run.y + y, run.begin + x, run.end + x };
  }
  return shape;
}

Shape
Intersection(const Shape & a, const Shape & b)
{
  if (const auto & [few, many] = std::minmax(a, b, [](auto & p, auto & q) { return p.size() < q.size(); });
      many.size() > 16 * few.size())
  {
    return CutBy(many, few);
  }
  Shape both;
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

Shape
Union(Shape a, const Shape & b)
{
  a.insert(a.end(), b.begin(), b.end());
  return Normalized(std::move(a));
}

Shape
Difference(const Shape & a, const Shape & b)
{
  return b.empty() ? a : Intersection(a, Complement(b, BoundingBox(a)));
}

Shape
Clipped(const Shape & shape, const Box & box)
{
  Shape inside;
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

Shape
Complement(const Shape & shape, const Box & within)
{
  const Shape inside = Clipped(shape, within);
  Shape       rest;
  auto        run = inside.begin();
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

Shape
Dilated(const Shape & shape, double radiusX, double radiusY)
{
  const int reach = static_cast<int>(radiusY);
  Shape     grown;
  Shape     merged;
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

Shape
ErodedBySquare(const Shape & shape, int before, int after, const Box & bounds)
{
  Shape narrowed;
  for (Run run : shape)
  {
    run.begin += run.begin > bounds.left ? before : 0;
    run.end -= run.end < bounds.right ? after : 0;
    if (run.begin < run.end)
    {
      narrowed.push_back(run);
    }
  }
  Shape eroded = narrowed;
  for (int rows = -after; rows <= before; ++rows)
  {
    if (rows != 0)
    {
      eroded = Intersection(eroded, ShiftedWithForeground(narrowed, rows, bounds));
    }
  }
  return eroded;
}

Shape
WithoutHoles(const Shape & shape)
{
  // With a margin, the first object of the background is all that lies outside.
  const Box tight = BoundingBox(shape);
  const Box box{ tight.left - 1, tight.top - 1, tight.right + 1, tight.bottom + 1 };
  return Complement(Objects(Complement(shape, box), false).front(), box);
}

std::size_t
Area(const Shape & shape)
{
  std::size_t area = 0;
  for (const Run & run : shape)
  {
    area += run.end - run.begin;
  }
  return area;
}

Box
BoundingBox(const Shape & shape)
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
Centroid(const Shape & shape)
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
RunAt(const Shape & shape, int x, int y)
{
  const auto after = std::upper_bound(shape.begin(), shape.end(), Run{ y, x, x }, StartsBefore);
  return after != shape.begin() && std::prev(after)->y == y && x < std::prev(after)->end ? &*std::prev(after) : nullptr;
}

bool
Contains(const Shape & shape, int x, int y)
{
  return RunAt(shape, x, y) != nullptr;
}

bool
Contains(const Shape & shape, Point position)
{
  return Contains(shape, static_cast<int>(std::lround(position.x)), static_cast<int>(std::lround(position.y)));
}

Labelling
Label(const Shape & shape, bool diagonally)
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

std::vector<Shape>
Objects(const Shape & shape, bool diagonally)
{
  const Labelling    labelling = Label(shape, diagonally);
  std::vector<Shape> objects(labelling.objects);
  for (std::size_t index = 0; index < shape.size(); ++index)
  {
    objects[labelling.objectOfRun[index]].push_back(shape[index]);
  }
  return objects;
}

Shape
WithoutObjectsSmallerThan(const Shape & shape, std::size_t pixels)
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

Shape
ObjectsCentredIn(const Shape & shape, const Shape & region)
{
  std::vector<bool> keep;
  for (const Shape & object : Objects(shape))
  {
    keep.push_back(Contains(region, Centroid(object)));
  }
  return Selected(shape, Label(shape), keep);
}

Shape
Selected(const Shape & shape, const Labelling & labelling, const std::vector<bool> & keep)
{
  Shape kept;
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
