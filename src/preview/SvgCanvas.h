#ifndef microcalc_SvgCanvas_h
#define microcalc_SvgCanvas_h

#include "preview/Canvas.h"

namespace microcalc
{
/** Takes the calls of a Canvas that plots make, and gives a vector drawing whose text stays text. */
class SvgCanvas
{
public:
  SvgCanvas(int width, int height, Colour background);

  void
  Fill(int x, int y, int width, int height, Colour colour);

  void
  Line(Point from, Point to, Colour colour, double thickness = 1);

  void
  Polyline(const std::vector<Point> & points, Colour colour, double thickness);

  void
  Frame(Point corner, Point opposite, Colour colour);

  void
  Text(Point at, const std::string & text, const TextStyle & style);

  /** The content of an SVG file. */
  std::string
  Svg() const;

private:
  std::string m_Text;
};
} // namespace microcalc

#endif
