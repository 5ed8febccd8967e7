#include "segmentation/BurntInText.h"

#include "kernels/DisjointSets.h"
#include "kernels/Statistics.h"

#include <cmath>
#include <utility>

namespace microcalc
{
namespace
{
constexpr int    LeastGlyphPixels = 5;
constexpr double TallestGlyphMm = 15;
constexpr int    LeastGlyphsInLine = 4;

/** A connected component of bright or of dark pixels. */
struct Glyph
{
  Box    box;
  double peak = 0;          ///< Its most extreme value, with the sign of its ink.
  double contrast = 0;      ///< Against the pixels around it.
  bool   isStrokes = false; ///< Many rows or columns cross it twice, as they do most letters and few calcifications.
};

/** Bernsen's threshold: the pixels of these cells that lie nearer to the local extreme of one sign than to the other.
 */
RunLengthMask
Ink(Pixels image, const Cells & cells, const RunLengthMask & contrasted, int sign)
{
  RunLengthMask runs;
  for (const Run & run : contrasted)
  {
    for (int column = run.begin; column < run.end; ++column)
    {
      float low = INFINITY;
      float high = -INFINITY;
      for (int near = 0; near < 9; ++near)
      {
        const int x = column + near % 3 - 1;
        const int y = run.y + near / 3 - 1;
        low = std::min(low, cells.lows.Near(x, y));
        high = std::max(high, cells.lows.Near(x, y) + cells.ranges.Near(x, y));
      }
      const Box box = cells.BoxOf(column, run.y);
      for (int y = box.top; y < box.bottom; ++y)
      {
        for (int x = box.left; x < box.right; ++x)
        {
          if (sign * (2 * image.Row(y)[x] - low - high) > 0)
          {
            const bool continues = !runs.empty() && runs.back().y == y && runs.back().end == x;
            (continues ? runs.back() : runs.emplace_back(Run{ y, x, x })).end = x + 1;
          }
        }
      }
    }
  }
  return Normalized(std::move(runs));
}

/** The median rise from just outside a shape to just inside it, over the pixels of its edge that face one way. */
double
EdgeRise(Pixels image, const RunLengthMask & shape, int sign, int right, int down)
{
  std::vector<float> rises;
  for (const Run & run : Difference(shape, Shifted(shape, -right, -down)))
  {
    for (int x = run.begin; x < run.end; ++x)
    {
      const auto at = [&](int outwards) { return sign * image.Near(x + outwards * right, run.y + outwards * down); };
      rises.push_back(std::max(at(0), at(-1)) - std::min(at(1), at(2)));
    }
  }
  return statistics::Quantile(std::move(rises), 0.5);
}

/** Ink has a step on every side, where calcium is blurred and the skin line fades on one. */
bool
IsSharp(Pixels image, const RunLengthMask & shape, int sign, double contrast)
{
  return EdgeRise(image, shape, sign, 1, 0) > 0.6 * contrast && EdgeRise(image, shape, sign, -1, 0) > 0.6 * contrast &&
         EdgeRise(image, shape, sign, 0, 1) > 0.6 * contrast && EdgeRise(image, shape, sign, 0, -1) > 0.6 * contrast;
}

Glyph
DescribeGlyph(Pixels image, const RunLengthMask & shape, int sign)
{
  Glyph              glyph{ BoundingBox(shape), -INFINITY };
  const Box &        box = glyph.box;
  std::vector<int>   crossings(box.Width());
  std::vector<int>   lastRow(box.Width(), -2);
  std::vector<float> around;
  for (const Run & run : shape)
  {
    for (int x = run.begin; x < run.end; ++x)
    {
      glyph.peak = std::max<double>(glyph.peak, sign * image.Row(run.y)[x]);
      crossings[x - box.left] += std::exchange(lastRow[x - box.left], run.y) == run.y - 1 ? 0 : 1;
    }
    around.insert(around.end(), { sign * image.Near(run.begin - 2, run.y), sign * image.Near(run.end + 1, run.y) });
  }
  glyph.contrast = glyph.peak - statistics::Quantile(around, 0.25);
  const auto twice = std::count_if(crossings.begin(), crossings.end(), [](int count) { return count > 1; });
  glyph.isStrokes = twice > 0.3 * box.Width() || shape.size() > 1.3 * box.Height();
  return glyph;
}

Box
Transposed(const Box & box)
{
  return { box.top, box.left, box.bottom, box.right };
}

Box
Around(const Box & a, const Box & b)
{
  return { std::min(a.left, b.left), std::min(a.top, b.top), std::max(a.right, b.right), std::max(a.bottom, b.bottom) };
}

/** Letters stand on one baseline, in one ink. The second starts no further left than the first. */
bool
AreNeighbours(const Glyph & a, const Glyph & b)
{
  const int    height = std::max(a.box.Height(), b.box.Height());
  const double tolerance = std::max(1.0, 0.08 * height);
  return std::min(a.box.Height(), b.box.Height()) >= std::max<double>(LeastGlyphPixels, 0.6 * height) &&
         b.box.left - a.box.right <= 1.2 * height && b.box.left >= a.box.right - 0.3 * height &&
         std::min(std::abs(a.box.top - b.box.top), std::abs(a.box.bottom - b.box.bottom)) <= tolerance &&
         std::abs(a.peak - b.peak) <= 0.2 * std::max(a.contrast, b.contrast);
}

/** The lines that run along the rows. */
std::vector<TextLine>
LinesAmong(std::vector<Glyph> glyphs)
{
  // In bands of rows, so that a page of text takes little longer than a line.
  std::sort(glyphs.begin(), glyphs.end(), [](const Glyph & a, const Glyph & b) { return a.box.top < b.box.top; });
  const auto forEachNear = [&](const Box & box, const auto & visit) {
    auto other = std::partition_point(
      glyphs.begin(), glyphs.end(), [&](const Glyph & glyph) { return glyph.box.top < box.top - box.Height(); });
    for (; other != glyphs.end() && other->box.top < box.bottom; ++other)
    {
      visit(static_cast<std::size_t>(other - glyphs.begin()));
    }
  };
  DisjointSets sets(glyphs.size());
  for (std::size_t a = 0; a < glyphs.size(); ++a)
  {
    if (glyphs[a].box.Height() >= LeastGlyphPixels)
    {
      forEachNear(glyphs[a].box, [&](std::size_t b) {
        if (a != b && AreNeighbours(glyphs[a], glyphs[b]))
        {
          sets.Join(a, b);
        }
      });
    }
  }
  std::size_t                             count = 0;
  const auto                              lineOf = std::move(sets).Number(count);
  std::vector<std::vector<const Glyph *>> groups(count);
  for (std::size_t index = 0; index < glyphs.size(); ++index)
  {
    groups[lineOf[index]].push_back(&glyphs[index]);
  }

  std::vector<TextLine> lines;
  for (const auto & group : groups)
  {
    TextLine line{ group.front()->box, group.front()->contrast };
    int      tallest = 0;
    int      letters = 0;
    int      ofStrokes = 0;
    for (const Glyph * glyph : group)
    {
      line.box = Around(line.box, glyph->box);
      tallest = std::max(tallest, glyph->box.Height());
      // Letters that touch make one wide component.
      const int joined = glyph->isStrokes ? std::clamp(glyph->box.Width() / glyph->box.Height(), 1, 2) : 1;
      letters += joined;
      ofStrokes += glyph->isStrokes ? joined : 0;
    }
    if (letters < LeastGlyphsInLine || ofStrokes < 3 || 2 * ofStrokes < letters || line.box.Height() > 1.5 * tallest)
    {
      continue;
    }
    // Short words and punctuation on the same line belong to it.
    for (int width = 0; std::exchange(width, line.box.Width()) < line.box.Width();)
    {
      const Box before = line.box;
      forEachNear(before, [&](std::size_t other) {
        const Glyph & glyph = glyphs[other];
        if (glyph.box.top >= before.top - tallest / 2 && glyph.box.bottom <= before.bottom + tallest / 2 &&
            glyph.box.right > before.left - 3 * tallest && glyph.box.left < before.right + 3 * tallest &&
            std::abs(glyph.peak - group.front()->peak) <= 0.3 * line.contrast)
        {
          line.box.left = std::min(line.box.left, glyph.box.left);
          line.box.right = std::max(line.box.right, glyph.box.right);
        }
      });
    }
    const int margin = 3 + tallest / 2;
    line.box = { line.box.left - margin, line.box.top - margin, line.box.right + margin, line.box.bottom + margin };
    lines.push_back(line);
  }
  return lines;
}
} // namespace

std::vector<TextLine>
FindText(Pixels image, const Cells & cells, double leastContrast)
{
  // With the cells beside them, since a stroke's edge may be that of a cell.
  const RunLengthMask contrasted =
    cells.Dilate(cells.Where([&](auto cell) { return cells.ranges.data[cell] > leastContrast; }), CellMm);
  const double          tallest = TallestGlyphMm / CellMm * image.height / cells.means.height;
  std::vector<TextLine> lines;
  for (const int sign : { 1, -1 })
  {
    std::vector<Glyph> glyphs;
    for (const RunLengthMask & shape : ConnectedComponents(Ink(image, cells, contrasted, sign)))
    {
      const Box box = BoundingBox(shape);
      if (const Glyph glyph =
            std::min(box.Width(), box.Height()) < tallest ? DescribeGlyph(image, shape, sign) : Glyph();
          glyph.contrast > leastContrast && IsSharp(image, shape, sign, glyph.contrast))
      {
        glyphs.push_back(glyph);
      }
    }
    const std::vector<TextLine> level = LinesAmong(glyphs);
    lines.insert(lines.end(), level.begin(), level.end());
    for (Glyph & glyph : glyphs)
    {
      glyph.box = Transposed(glyph.box);
    }
    for (const TextLine & upright : LinesAmong(std::move(glyphs)))
    {
      lines.push_back({ Transposed(upright.box), upright.contrast });
    }
  }
  return lines;
}
} // namespace microcalc
