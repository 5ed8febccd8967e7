#ifndef microcalc_Cells_h
#define microcalc_Cells_h

#include "microcalc/detail/Plane.h"
#include "microcalc/detail/MaskAlgebra.h"
#include "microcalc/detail/Threads.h"

namespace microcalc
{
constexpr double CellMm = 0.5;

/** An image in small cells, which is all that the outline of a breast needs. Shapes here are sets of cells. */
class Cells
{
public:
  Cells(Pixels image, Spacing spacing, const Threads & threads);

  /** The test takes a cell's offset in the planes. */
  template <typename TTest>
  RunLengthMask
  Where(const TTest & test) const
  {
    RunLengthMask             shape;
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

  RunLengthMask
  All() const;

  RunLengthMask
  Above(double level) const;

  RunLengthMask
  Outside(const RunLengthMask & shape) const;

  RunLengthMask
  Dilate(const RunLengthMask & shape, double mm) const;

  /** The image's edge does not erode, unless it is `framed`. */
  RunLengthMask
  Erode(const RunLengthMask & shape, double mm, bool framed = false) const;

  double
  AreaMm2(const RunLengthMask & shape) const;

  /** The pixels of one cell. */
  Box
  BoxOf(int column, int row) const
  {
    return { m_Columns[column], m_Rows[row], m_Columns[column + 1], m_Rows[row + 1] };
  }

  RunLengthMask
  InPixels(const RunLengthMask & cells) const;

private:
  void
  Summarize(Pixels image, int top, int bottom);

  void
  MeasureRelief();

  std::vector<int> m_Columns;
  std::vector<int> m_Rows;

public:
  Plane   means;
  Plane   lows;   ///< The least of the pixels in a cell.
  Plane   ranges; ///< Of those pixels.
  Plane   relief; ///< The range of the means within a millimetre either way.
  Spacing size;
};

/** A quantile of a plane's values within a shape, from a sample of them. NaN for an empty shape. */
double
QuantileIn(const Plane & plane, const RunLengthMask & shape, double share);
} // namespace microcalc

#endif
