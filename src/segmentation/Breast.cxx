#include "microcalc/Bands.h"
#include "kernels/Rows.h"
#include "kernels/Statistics.h"
#include "microcalc/ShapeAlgebra.h"
#include "microcalc/Stages.h"

#include <cmath>

namespace microcalc
{
namespace
{
using statistics::Quantile;

constexpr double BreastCellMm = 0.5;
/** Labels and film edges join the breast by necks narrower than twice this. */
constexpr double NeckMm = 4;
constexpr double LeastAirMm2 = 300;
constexpr double LeastBreastMm2 = 1000;
constexpr double LeastImplantMm2 = 1000;

/** The image in small cells, which is all that the outline of a breast needs. */
class BreastCells
{
public:
  BreastCells(Pixels image, Spacing spacing, const Threads & threads)
    : m_Columns(Edges(image.width, spacing.x))
    , m_Rows(Edges(image.height, spacing.y))
    , means(static_cast<int>(m_Columns.size()) - 1, static_cast<int>(m_Rows.size()) - 1)
    , ranges(means.width, means.height)
    , relief(means.width, means.height)
    , size{ spacing.x * image.width / means.width, spacing.y * image.height / means.height }
  {
    ForEachBand(
      threads, means.height, [&](int top, int bottom) { Summarize(image, top, bottom); }, 16);
    MeasureRelief();
  }

  template <typename TTest>
  Shape
  Where(const TTest & test) const
  {
    Shape                     shape;
    std::vector<std::uint8_t> row(means.width);
    for (int y = 0; y < means.height; ++y)
    {
      for (int x = 0; x < means.width; ++x)
      {
        row[x] = test(y * means.stride + x);
      }
      AppendNonZero(row.data(), means.width, y, shape);
    }
    return shape;
  }

  Shape
  Above(double level) const
  {
    return Where([&](auto cell) { return means.data[cell] > level; });
  }

  Shape
  Outside(const Shape & shape) const
  {
    return Complement(shape, means.Bounds());
  }

  Shape
  Grown(const Shape & shape, double mm) const
  {
    return Clipped(Dilated(shape, mm / size.x + 0.25, mm / size.y + 0.25), means.Bounds());
  }

  /** The image's edge does not erode, unless it is `framed`. */
  Shape
  Shrunk(const Shape & shape, double mm, bool framed = false) const
  {
    const int frame = framed ? 1 : 0;
    return Outside(Grown(Complement(shape, { -frame, -frame, means.width + frame, means.height + frame }), mm));
  }

  double
  AreaMm2(const Shape & shape) const
  {
    return static_cast<double>(Area(shape)) * size.x * size.y;
  }

  Shape
  InPixels(const Shape & cells) const
  {
    Shape pixels;
    for (int row = 0; row < means.height; ++row)
    {
      const RunsOfRow runs(cells, row);
      for (int y = m_Rows[row]; y < m_Rows[row + 1]; ++y)
      {
        for (const Run & run : runs)
        {
          pixels.push_back({ y, m_Columns[run.begin], m_Columns[run.end] });
        }
      }
    }
    return pixels;
  }

private:
  static std::vector<int>
  Edges(int pixels, double spacing)
  {
    const int        cells = std::clamp(static_cast<int>(pixels * spacing / BreastCellMm), 1, pixels);
    std::vector<int> edges(cells + 1);
    for (int cell = 0; cell <= cells; ++cell)
    {
      edges[cell] = static_cast<int>(std::lround(1.0 * cell * pixels / cells));
    }
    return edges;
  }

  void
  Summarize(Pixels image, int top, int bottom)
  {
    std::vector<double> sums;
    std::vector<float>  lows;
    std::vector<float>  highs;
    for (int row = top; row < bottom; ++row)
    {
      sums.assign(image.width, 0);
      lows.assign(image.Row(m_Rows[row]), image.Row(m_Rows[row]) + image.width);
      highs = lows;
      for (int y = m_Rows[row]; y < m_Rows[row + 1]; ++y)
      {
        rows::Accumulate(image.Row(y), sums.data(), image.width);
        rows::Extremes(image.Row(y), lows.data(), highs.data(), image.width);
      }
      for (int column = 0; column < means.width; ++column)
      {
        const int left = m_Columns[column];
        const int right = m_Columns[column + 1];
        means.Row(row)[column] = std::accumulate(&sums[left], &sums[left] + right - left, 0.0) /
                                 ((right - left) * (m_Rows[row + 1] - m_Rows[row]));
        ranges.Row(row)[column] = *std::max_element(highs.begin() + left, highs.begin() + right) -
                                  *std::min_element(lows.begin() + left, lows.begin() + right);
      }
    }
  }

  void
  MeasureRelief()
  {
    std::vector<float> lows;
    std::vector<float> highs;
    std::vector<float> padded(means.width + 4);
    for (int y = 0; y < means.height; ++y)
    {
      lows.assign(means.Row(y), means.Row(y) + means.width);
      highs = lows;
      for (const int row : { y - 2, y, y + 2 })
      {
        for (int x = 0; x < means.width + 4; ++x)
        {
          padded[x] = means.Near(x - 2, row);
        }
        for (const int shift : { 0, 2, 4 })
        {
          rows::Extremes(padded.data() + shift, lows.data(), highs.data(), means.width);
        }
      }
      rows::Combine(1, highs.data(), -1, lows.data(), relief.Row(y), means.width);
    }
  }

  std::vector<int> m_Columns;
  std::vector<int> m_Rows;

public:
  Plane   means;
  Plane   ranges; ///< Of the pixels in a cell.
  Plane   relief; ///< The range of the means within a millimetre either way.
  Spacing size;
};

/** Enough of a plane's values within a shape to give its quantiles. */
std::vector<float>
SampleOf(const Plane & plane, const Shape & shape)
{
  const int          step = Area(shape) > 20000 ? 7 : 1;
  std::vector<float> values;
  for (const Run & run : shape)
  {
    for (int x = run.begin + run.y % step; x < run.end; x += step)
    {
      values.push_back(plane.Row(run.y)[x]);
    }
  }
  return values;
}

/** What is neither padding nor as dark as the air. Film has air of its own grey, often beside darker padding. */
Shape
Foreground(const BreastCells & cells)
{
  const Shape all = Filled(cells.means.Bounds());
  const Shape flat =
    cells.Where([&](auto cell) { return cells.ranges.data[cell] == 0 && cells.relief.data[cell] == 0; });
  Shape exposed = cells.Outside(cells.Grown(flat, 1));

  const double darkest = Quantile(SampleOf(cells.means, all), 0.005);
  const double tissue = Quantile(SampleOf(cells.means, exposed), 0.85);
  const Shape  bright = Intersection(exposed, cells.Above((darkest + tissue) / 2));
  // Air is dark, and lacks the texture that even fat has.
  const double smooth = std::max(0.25 * Quantile(SampleOf(cells.relief, bright), 0.5), 0.008 * (tissue - darkest));
  const Shape  air = cells.Shrunk(cells.Where([&](auto cell) {
    return cells.means.data[cell] < darkest + 0.4 * (tissue - darkest) && cells.relief.data[cell] <= smooth;
  }),
                                 1);
  if (cells.AreaMm2(air) < std::min(LeastAirMm2, 0.1 * cells.AreaMm2(all)))
  {
    return exposed;
  }
  const double airLevel = Quantile(SampleOf(cells.means, air), 0.95);
  return Intersection(exposed, cells.Above(airLevel + 0.03 * (tissue - airLevel)));
}

/** The large parts of the foreground, cut from whatever hangs on them. */
Shape
Bodies(const BreastCells & cells, const Shape & foreground)
{
  const std::vector<Shape> cores = Objects(cells.Shrunk(foreground, NeckMm, true));
  std::size_t              largest = 0;
  for (const Shape & core : cores)
  {
    largest = std::max(largest, Area(core));
  }
  Shape kept;
  for (const Shape & core : cores)
  {
    // A cleavage view shows two breasts.
    if (2 * Area(core) >= largest)
    {
      kept.insert(kept.end(), core.begin(), core.end());
    }
  }
  // A little more than was cut, to give back the corners at the image's edge.
  return WithoutHoles(Intersection(cells.Grown(Normalized(kept), 1.5 * NeckMm), foreground));
}

/** A large, bright and smooth body whose edge inside the breast is a step, unlike dense tissue, a mass or muscle. */
Shape
Implant(const BreastCells & cells, const Shape & breast)
{
  const Shape  interior = cells.Shrunk(breast, 3, true);
  const auto   greys = SampleOf(cells.means, interior);
  const double low = Quantile(greys, 0.05);
  const double contrast = Quantile(greys, 0.95) - low;
  const Shape  bright = cells.Shrunk(Intersection(cells.Above(low + 0.6 * contrast), breast), NeckMm);
  for (const Shape & core : Objects(bright))
  {
    if (cells.AreaMm2(core) < LeastImplantMm2 / 2)
    {
      continue;
    }
    const Shape  body = WithoutHoles(cells.Grown(core, NeckMm));
    const Shape  edge = Intersection(Intersection(body, cells.Grown(cells.Outside(body), BreastCellMm)), interior);
    const double step = Quantile(SampleOf(cells.relief, edge), 0.25);
    if (cells.AreaMm2(edge) > 40 * BreastCellMm && step > 0.25 * contrast &&
        step > 5 * Quantile(SampleOf(cells.relief, core), 0.5))
    {
      return cells.Grown(body, 1.5);
    }
  }
  return {};
}
} // namespace

Shape
FindBreast(Pixels image, Spacing spacing, double marginMm, const Threads & threads)
{
  const BreastCells cells(image, spacing, threads);
  const Shape       all = Filled(cells.means.Bounds());
  const Shape       foreground = WithoutHoles(Foreground(cells));
  const Shape       breast = foreground == all ? all : Bodies(cells, foreground);
  if (cells.AreaMm2(breast) < std::min(LeastBreastMm2, 0.25 * cells.AreaMm2(all)))
  {
    return Filled(image.Bounds());
  }
  return cells.InPixels(Intersection(cells.Shrunk(breast, marginMm), cells.Outside(Implant(cells, breast))));
}
} // namespace microcalc
