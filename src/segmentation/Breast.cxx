#include "kernels/Statistics.h"
#include "microcalc/detail/Stages.h"
#include "segmentation/BurntInText.h"
#include "segmentation/Cells.h"
#include "segmentation/Landmarks.h"
#include "segmentation/Margins.h"

#include <cmath>

namespace microcalc
{
namespace
{
/** Labels and film edges join the breast by necks narrower than twice this. */
constexpr double NeckMm = 4;
constexpr double LeastAirMm2 = 300;
/** A smaller body is a breast only if it is plain that the rest is air. */
constexpr double UsualBreastMm2 = 1000;
constexpr double LeastImplantMm2 = 1000;
/** An implant lies against the chest wall, along more than this. */
constexpr double LeastImplantChordMm = 50;

/** The median size of the second difference of the means over some cells, which a gradient does not raise. It is the
 * lesser of those along the rows and the columns, so that a scanner's streaks count for nothing. */
double
Texture(const Cells & cells, const RunLengthMask & shape, int lag)
{
  const int          step = 1 + static_cast<int>(Area(shape) / 3000);
  std::vector<float> across;
  std::vector<float> down;
  for (const Run & run : shape)
  {
    for (int x = run.begin + run.y % step; x < run.end; x += step)
    {
      const auto at = [&](int column, int row) { return cells.means.Near(x + column * lag, run.y + row * lag); };
      across.push_back(std::abs(at(-1, 0) + at(1, 0) - 2 * at(0, 0)));
      down.push_back(std::abs(at(0, -1) + at(0, 1) - 2 * at(0, 0)));
    }
  }
  return std::min(statistics::Quantile(across, 0.5), statistics::Quantile(down, 0.5));
}

/** The levels and the parts of an image against which air is judged. */
struct Exposure
{
  explicit Exposure(const Cells & cells)
    : flat(cells.Where([&](auto cell) { return cells.ranges.data[cell] == 0 && cells.relief.data[cell] == 0; }))
    , exposed(cells.Outside(cells.Dilate(flat, 1)))
    , darkest(QuantileIn(cells.means, cells.All(), 0.005))
    , tissue(QuantileIn(cells.means, exposed, 0.85))
    , bright(Intersection(exposed, cells.Above(Level(0.5))))
  {}

  double
  Level(double share) const
  {
    return darkest + share * (tissue - darkest);
  }

  RunLengthMask flat;
  RunLengthMask exposed;
  double        darkest;
  double        tissue;
  RunLengthMask bright;
};

/** What is neither padding nor as dark as the air. Film has air of its own grey, often beside darker padding. */
RunLengthMask
AboveAir(const Cells & cells, const Exposure & exposure, const RunLengthMask & air)
{
  if (cells.AreaMm2(air) < std::min(LeastAirMm2, 0.1 * cells.AreaMm2(cells.All())))
  {
    return exposure.exposed;
  }
  const double level = QuantileIn(cells.means, air, 0.95);
  return Intersection(exposure.exposed, cells.Above(level + 0.03 * (exposure.tissue - level)));
}

RunLengthMask
FindForeground(const Cells & cells, const Exposure & exposure)
{
  // Air is dark, and lacks the texture that even fat has.
  const double smooth =
    std::max(0.25 * QuantileIn(cells.relief, exposure.bright, 0.5), 0.008 * (exposure.tissue - exposure.darkest));
  const RunLengthMask air = cells.Erode(cells.Where([&, most = exposure.Level(0.4)](auto cell) {
    return cells.means.data[cell] < most && cells.relief.data[cell] <= smooth;
  }),
                                        1);
  RunLengthMask       foreground = AboveAir(cells, exposure, air);

  // Beside bright tissue, such as that outside a spot paddle, dark tissue looks smooth. Over 2 mm it is not.
  RunLengthMask darkTissue;
  for (const RunLengthMask & part : ConnectedComponents(cells.Erode(Difference(exposure.exposed, foreground), 2.5)))
  {
    if (cells.AreaMm2(part) > LeastAirMm2)
    {
      const double coarse = Texture(cells, part, 4);
      const double share = coarse / Texture(cells, exposure.bright, 4);
      if (share > 0.4 || (share > 0.1 && coarse > 2.6 * Texture(cells, part, 1)))
      {
        darkTissue = Union(std::move(darkTissue), Intersection(cells.Dilate(part, 3), exposure.exposed));
      }
    }
  }
  return darkTissue.empty() ? foreground : Union(AboveAir(cells, exposure, Difference(air, darkTissue)), darkTissue);
}

/** A large hole is air within a frame. */
RunLengthMask
WithoutSmallHoles(const Cells & cells, const RunLengthMask & shape)
{
  RunLengthMask filled = WithoutHoles(shape);
  for (const RunLengthMask & hole : ConnectedComponents(Difference(filled, shape), false))
  {
    filled = cells.AreaMm2(hole) > UsualBreastMm2 ? Difference(filled, hole) : filled;
  }
  return filled;
}

struct Bodies
{
  RunLengthMask breast;
  RunLengthMask detached; ///< Scraps of tissue, too small to be told from a label for certain.
};

/** The large parts of the foreground, cut from whatever hangs on them by a neck. */
Bodies
FindBodies(const Cells & cells, const RunLengthMask & foreground, const RunLengthMask & text, double neckMm)
{
  std::vector<RunLengthMask> cores = ConnectedComponents(cells.Erode(foreground, neckMm, true));
  const auto isLabel = [&](const RunLengthMask & core) { return 3 * Area(Intersection(core, text)) > Area(core); };
  cores.erase(std::remove_if(cores.begin(), cores.end(), isLabel), cores.end());
  if (cores.empty())
  {
    return {};
  }
  const RunLengthMask & largest = *std::max_element(
    cores.begin(), cores.end(), [](const RunLengthMask & a, const RunLengthMask & b) { return Area(a) < Area(b); });
  // A label is plainer than tissue, or has steps.
  const auto isLikeLargest = [&](const RunLengthMask & core) {
    const double texture = Texture(cells, core, 4) / Texture(cells, largest, 4);
    return texture > 0.3 && texture < 3 &&
           QuantileIn(cells.relief, core, 0.9) < 3 * QuantileIn(cells.relief, largest, 0.9);
  };
  Bodies bodies;
  for (const RunLengthMask & core : cores)
  {
    // A picture may show two breasts.
    const double area = cells.AreaMm2(core);
    const bool   large = 2 * Area(core) >= Area(largest);
    if (large || (area > 50 && isLikeLargest(core)))
    {
      RunLengthMask & kind = large || area > 200 ? bodies.breast : bodies.detached;
      kind = Union(kind, core);
    }
  }
  // A little more than was cut, to give back the corners at the image's edge.
  const auto restored = [&](const RunLengthMask & core) {
    return Intersection(cells.Dilate(core, 1.5 * neckMm), foreground);
  };
  const RunLengthMask breast = WithoutHoles(restored(bodies.breast));
  return { breast, Difference(restored(bodies.detached), breast) };
}

/** A large, bright and smooth body at the chest wall, whose edge inside the breast is a step. A mass is
 * smaller or lies deeper, and the tissue around a spot paddle reaches the skin. */
RunLengthMask
FindImplant(const Cells & cells, const RunLengthMask & breast)
{
  const RunLengthMask interior = cells.Erode(breast, 3, true);
  const double        low = QuantileIn(cells.means, interior, 0.05);
  const double        contrast = QuantileIn(cells.means, interior, 0.95) - low;
  const RunLengthMask bright = cells.Erode(Intersection(cells.Above(low + 0.6 * contrast), breast), NeckMm);
  for (const RunLengthMask & core : ConnectedComponents(bright))
  {
    if (cells.AreaMm2(core) < LeastImplantMm2 / 2)
    {
      continue;
    }
    const RunLengthMask body = WithoutHoles(cells.Dilate(core, NeckMm));
    const RunLengthMask edge = Intersection(Intersection(body, cells.Dilate(cells.Outside(body), CellMm)), interior);
    const Box           atWall = BoundingBox(Difference(body, interior));
    const double        step = QuantileIn(cells.relief, edge, 0.25);
    const auto [depth, chord] = std::minmax({ atWall.Width() * cells.size.x, atWall.Height() * cells.size.y });
    if (chord > LeastImplantChordMm && depth < 0.2 * chord && cells.AreaMm2(body) > 10 * chord &&
        cells.AreaMm2(edge) > 40 * CellMm && step > 0.25 * contrast && step > 5 * QuantileIn(cells.relief, core, 0.5))
    {
      return cells.Dilate(body, 1.5);
    }
  }
  return {};
}

/** The cells that hold any of the lines. */
RunLengthMask
CellsOf(const Cells & cells, Pixels image, const std::vector<TextLine> & lines)
{
  const auto    column = [&](int x) { return static_cast<int>(1.0 * x * cells.means.width / image.width); };
  const auto    row = [&](int y) { return static_cast<int>(1.0 * y * cells.means.height / image.height); };
  RunLengthMask runs;
  for (const TextLine & line : lines)
  {
    const RunLengthMask box =
      Filled({ column(line.box.left), row(line.box.top), column(line.box.right) + 1, row(line.box.bottom) + 1 });
    runs.insert(runs.end(), box.begin(), box.end());
  }
  return Clipped(Normalized(std::move(runs)), cells.means.Bounds());
}

bool
IsDocument(const Cells &                 cells,
           const RunLengthMask &         body,
           const std::vector<TextLine> & lines,
           const RunLengthMask &         text)
{
  const RunLengthMask ground = Difference(body, text);
  return !lines.empty() && (ground.empty() || (lines.size() >= 5 && QuantileIn(cells.means, ground, 0.75) -
                                                                        QuantileIn(cells.means, ground, 0.25) <
                                                                      0.05 * lines.front().contrast));
}

Breast
FindUnframedBreast(Pixels image, Spacing spacing, double marginMm, const Threads & threads)
{
  const Cells    cells(image, spacing, threads);
  const Exposure exposure(cells);
  const double   noise = QuantileIn(cells.ranges, exposure.exposed, 0.5);
  // Where text is all that is exposed, the usual range of a cell is that of the text.
  const double        range = std::max(QuantileIn(cells.means, cells.All(), 0.995) - exposure.darkest,
                                       QuantileIn(cells.ranges, exposure.exposed, 0.9));
  const auto          lines = FindText(image, cells, std::fmin(3.5 * noise, 0.6 * range));
  const RunLengthMask text = CellsOf(cells, image, lines);

  const RunLengthMask foreground = WithoutSmallHoles(cells, FindForeground(cells, exposure));
  Bodies bodies = foreground == cells.All() ? Bodies{ foreground, {} } : FindBodies(cells, foreground, text, NeckMm);
  if (cells.AreaMm2(bodies.breast) < std::min(UsualBreastMm2, 0.25 * cells.AreaMm2(cells.All())))
  {
    const double airMm2 = cells.AreaMm2(cells.Outside(foreground));
    if (airMm2 < std::max(LeastAirMm2, 0.4 * cells.AreaMm2(cells.All())))
    {
      bodies = { cells.All(), {} };
    }
    else if (bodies.breast.empty())
    {
      bodies = FindBodies(cells, foreground, text, NeckMm / 2);
    }
  }

  const RunLengthMask margins =
    FindMargins(cells, bodies.breast, exposure.darkest + range, std::fmax(0.1 * range, 3 * noise));

  // An implant that lets nothing through is as flat as padding.
  const RunLengthMask white = Intersection(
    cells.Dilate(Intersection(exposure.flat, cells.Above(exposure.Level(0.9))), 2), cells.Above(exposure.Level(0.9)));
  const RunLengthMask wholeImplant = FindImplant(cells, Union(bodies.breast, white));
  bodies.breast =
    Union(Difference(bodies.breast, Difference(margins, wholeImplant)), Intersection(white, wholeImplant));

  // With no breast to be found, everything is searched and nothing is shown.
  const RunLengthMask inner = bodies.breast.empty() ? cells.All() : cells.Erode(bodies.breast, marginMm);
  const RunLengthMask implant = Intersection(inner, wholeImplant);
  const RunLengthMask underText = Intersection(inner, cells.Dilate(text, 1));
  return { cells.InPixels(Difference(inner, Union(implant, underText))),
           cells.InPixels(Difference(bodies.breast, text)),
           cells.AreaMm2(implant),
           cells.AreaMm2(underText),
           cells.AreaMm2(bodies.detached),
           IsDocument(cells, bodies.breast, lines, text),
           FindAnatomy(cells, bodies.breast, spacing) };
}
} // namespace

Breast
FindBreast(Pixels image, Spacing spacing, double marginMm, const Threads & threads)
{
  const Box inside = WithinFrame(image);
  Breast    breast = FindUnframedBreast(image.Crop(inside), spacing, marginMm, threads);
  for (RunLengthMask * shape : { &breast.searched, &breast.visible })
  {
    *shape = Shifted(std::move(*shape), inside.left, inside.top);
  }
  breast.anatomy = Shifted(std::move(breast.anatomy), inside.left, inside.top);
  return breast;
}
} // namespace microcalc
