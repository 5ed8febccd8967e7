#ifndef microcalc_CalciumMap_h
#define microcalc_CalciumMap_h

#include "segmentation/Network.h"

namespace microcalc
{
/** The network's output for a region of an image, on a grid of 0.1 mm. Most of it is empty, and takes no memory.
 *
 * The grid is turned by what the image shows, so a mirrored image gives the mirrored map. */
class Microcalcification_EXPORT CalciumMap
{
public:
  static constexpr double PitchMm = 0.1;
  static constexpr float  EmptyLogit = -16;

  /** The region must not be empty. */
  CalciumMap(Pixels image, Spacing spacing, const RunLengthMask & region, const Threads & threads);

  /** The cells whose logits reach a level. */
  RunLengthMask
  Above(float level) const;

  float
  Logit(int x, int y) const;

  /** Bilinear, at a pixel of the image. */
  float
  LogitAtPixel(int x, int y) const;

  /** The cell must be one that is above EmptyLogit. */
  const LabelledBlock::KindLogits &
  Kinds(int x, int y) const;

  /** The position among the cells of one among the image's pixels. */
  Point
  CellOf(Point pixel) const
  {
    return { (pixel.x - m_Origin.x) / m_Step.x, (pixel.y - m_Origin.y) / m_Step.y };
  }

  /** The pixels of the image that some cells can affect. */
  Box
  PixelsNear(const Box & cells) const;

  const std::vector<LabelledBlock> &
  Blocks() const
  {
    return m_Blocks;
  }

private:
  const LabelledBlock *
  BlockAt(int x, int y) const;

  Box                        m_Image;
  Point                      m_Origin; ///< With the next, in pixels of the image.
  Point                      m_Step;
  int                        m_Width;
  int                        m_Height;
  std::vector<LabelledBlock> m_Blocks;
  std::vector<int>           m_BlockOfPlace;
};
} // namespace microcalc

#endif
