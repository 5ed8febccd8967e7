#ifndef microcalc_Window_h
#define microcalc_Window_h

#include "segmentation/ScaleSpace.h"

namespace microcalc
{
/** A finding's core is all within this of one of its calcifications. */
constexpr double CoreMm = 2;
/** Nothing further from a calcification is described. */
constexpr double VicinityMm = 7;

/** The image around a finding, on grids that are fixed in millimetres. What is measured there, in units of the noise,
 * depends on neither the pixel size nor the grey scale. Positions are from the window's corner. */
struct Window
{
  /** The finding must not be empty. */
  Window(Pixels whole, Spacing pixel, const RunLengthMask & finding);

  /** The cells of a smoothed layer that are within `outerMm` of a calcification, and not within `innerMm` unless that
   * is 0. */
  RunLengthMask
  Cells(int scale, double innerMm, double outerMm) const;

  Spacing       spacing;
  Box           box;
  Pixels        image;
  RunLengthMask shape;
  ScaleSpace    space;

  /** The finding and its core, on the grid of each smoothed layer. The first grid is also the detail's. */
  std::array<RunLengthMask, ScaleSpace::Scales> calcium;
  std::array<RunLengthMask, ScaleSpace::Scales> cores;
};
} // namespace microcalc

#endif
