#include "segmentation/Cells.h"

#include "kernels/Rows.h"
#include "kernels/Statistics.h"
#include "microcalc/detail/Bands.h"

#include <cmath>

namespace microcalc
{
namespace
{
std::vector<int>
Edges(int pixels, double spacing)
{
  const int        cells = std::clamp(static_cast<int>(pixels * spacing / CellMm), 1, pixels);
  std::vector<int> edges(cells + 1);
  for (int cell = 0; cell <= cells; ++cell)
  {
    edges[cell] = static_cast<int>(std::lround(1.0 * cell * pixels / cells));
  }
  return edges;
}
} // namespace

Cells::Cells(Pixels image, Spacing spacing, const Threads & threads)
  : m_Columns(Edges(image.width, spacing.x))
  , m_Rows(Edges(image.height, spacing.y))
  , means(static_cast<int>(m_Columns.size()) - 1, static_cast<int>(m_Rows.size()) - 1)
  , lows(means.width, means.height)
  , ranges(means.width, means.height)
  , relief(means.width, means.height)
  , size{ spacing.x * image.width / means.width, spacing.y * image.height / means.height }
{
  ForEachBand(threads, means.height, [&](int top, int bottom) { Summarize(image, top, bottom); }, 16);
  MeasureRelief();
}

RunLengthMask
Cells::All() const
{
  return Filled(means.Bounds());
}

RunLengthMask
Cells::Above(double level) const
{
  return Where([&](auto cell) { return means.data[cell] > level; });
}

RunLengthMask
Cells::Outside(const RunLengthMask & shape) const
{
  return Complement(shape, means.Bounds());
}

RunLengthMask
Cells::Dilate(const RunLengthMask & shape, double mm) const
{
  return Clipped(Dilated(shape, mm / size.x + 0.25, mm / size.y + 0.25), means.Bounds());
}

RunLengthMask
Cells::Erode(const RunLengthMask & shape, double mm, bool framed) const
{
  const int frame = framed ? 1 : 0;
  return Outside(Dilate(Complement(shape, { -frame, -frame, means.width + frame, means.height + frame }), mm));
}

double
Cells::AreaMm2(const RunLengthMask & shape) const
{
  return static_cast<double>(Area(shape)) * size.x * size.y;
}

RunLengthMask
Cells::InPixels(const RunLengthMask & cells) const
{
  RunLengthMask pixels;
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

void
Cells::Summarize(Pixels image, int top, int bottom)
{
  std::vector<double> sums;
  std::vector<float>  least;
  std::vector<float>  most;
  for (int row = top; row < bottom; ++row)
  {
    sums.assign(image.width, 0);
    least.assign(image.Row(m_Rows[row]), image.Row(m_Rows[row]) + image.width);
    most = least;
    for (int y = m_Rows[row]; y < m_Rows[row + 1]; ++y)
    {
      rows::Accumulate(image.Row(y), sums.data(), image.width);
      rows::Extremes(image.Row(y), least.data(), most.data(), image.width);
    }
    for (int column = 0; column < means.width; ++column)
    {
      const int left = m_Columns[column];
      const int right = m_Columns[column + 1];
      means.Row(row)[column] = std::accumulate(&sums[left], &sums[left] + right - left, 0.0) /
                               ((right - left) * (m_Rows[row + 1] - m_Rows[row]));
      lows.Row(row)[column] = *std::min_element(least.begin() + left, least.begin() + right);
      ranges.Row(row)[column] = *std::max_element(most.begin() + left, most.begin() + right) - lows.Row(row)[column];
    }
  }
}

void
Cells::MeasureRelief()
{
  std::vector<float> least;
  std::vector<float> most;
  std::vector<float> padded(means.width + 4);
  for (int y = 0; y < means.height; ++y)
  {
    least.assign(means.Row(y), means.Row(y) + means.width);
    most = least;
    for (const int row : { y - 2, y, y + 2 })
    {
      for (int x = 0; x < means.width + 4; ++x)
      {
        padded[x] = means.Near(x - 2, row);
      }
      for (const int shift : { 0, 2, 4 })
      {
        rows::Extremes(padded.data() + shift, least.data(), most.data(), means.width);
      }
    }
    rows::Combine(1, most.data(), -1, least.data(), relief.Row(y), means.width);
  }
}

double
QuantileIn(const Plane & plane, const RunLengthMask & shape, double share)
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
  return statistics::Quantile(std::move(values), share);
}
} // namespace microcalc
