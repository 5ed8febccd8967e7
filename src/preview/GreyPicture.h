#ifndef microcalc_GreyPicture_h
#define microcalc_GreyPicture_h

#include "microcalc/Mammogram.h"
#include "microcalc/detail/Plane.h"
#include "preview/Canvas.h"

namespace microcalc
{
/** Part of an image, scaled to fit a picture with square pixels. */
class GreyPicture
{
public:
  /** The part is centred in a picture of the given size, which shows more of the image if it has another form. */
  GreyPicture(Pixels image, Spacing spacing, const Box & part, int width, int height);

  /** A part that lies within the image, pixel for pixel. */
  GreyPicture(Pixels image, Spacing spacing, const Box & part);

  /** What the picture shows, in the image's pixels from their corner: left, top, width and height. */
  std::array<double, 4>
  Extent() const;

  /** The picture's pixel at a position in the image. */
  Point
  Place(Point inImage) const;

  /** The picture's pixels that show any of a shape. */
  RunLengthMask
  Place(const RunLengthMask & inImage) const;

  double
  PixelsPerMm() const
  {
    return m_PixelsPerMm;
  }

  /** The picture's pixels that show the visible part of a breast. Nothing else is drawn: names are burnt in. */
  RunLengthMask
  Tissue(const RunLengthMask & visible) const;

  /** A curve on which the greys of some of the picture's pixels run from black to white, between two quantiles. */
  DisplayCurve
  Stretch(const RunLengthMask & pixels, double darkShare, double brightShare) const;

  /** The curve for a close-up of some calcium, which is given in the image's pixels and is never clipped. */
  DisplayCurve
  StretchAround(const RunLengthMask & calcium, const RunLengthMask & pixels) const;

  /** Black but for the `visible` pixels of the picture. */
  Canvas
  Draw(const RunLengthMask & visible, const DisplayCurve & curve) const;

  /** A line around each object of a shape, which stands clear of it. */
  void
  Outline(Canvas & canvas, const RunLengthMask & inImage, Colour colour) const;

  /** None if the spacing is unknown. */
  void
  ScaleBar(Canvas & canvas) const;

private:
  std::vector<float>
  Sample(const RunLengthMask & pixels) const;

  Box    m_ImageBounds;
  bool   m_HasSpacing;
  double m_PixelsPerMm;
  Point  m_Step;  // Image pixels for each of the picture's.
  Point  m_First; // The image position of the picture's first pixel.
  Plane  m_Intensities;
};

/** A square of this side with the centre of a box that fits in it. It may reach beyond the image. */
Box
SquareAround(const Box & box, double sideMm, Spacing spacing);

double
LongerSideMm(const Box & box, Spacing spacing);
} // namespace microcalc

#endif
