#ifndef microcalc_Background_h
#define microcalc_Background_h

#include "microcalc/detail/Plane.h"
#include "microcalc/detail/Threads.h"

namespace microcalc
{
/** A bicubic surface through the means of an image's tiles. Rows are made on demand, to spare a whole image. */
class BicubicBackground
{
public:
  /** Only the pixels of the region count. */
  BicubicBackground(Pixels image, const RunLengthMask & region, int tile, const Threads & threads);

  /** Row y of the image, less the surface. */
  void
  DifferenceRow(int y, float * out) const;

private:
  Pixels m_Image;
  int    m_Tile;
  Plane  m_Surface; // A row for each row of tiles, already interpolated along x.
};
} // namespace microcalc

#endif
