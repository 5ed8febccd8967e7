#ifndef microcalc_Canvas_h
#define microcalc_Canvas_h

#include "microcalc/RunLengthMask.h"

#include <array>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace microcalc
{
using Colour = std::array<std::uint8_t, 3>;

enum class Align : std::uint8_t
{
  Left,
  Centre,
  Right
};

struct TextStyle
{
  Colour colour{ 255, 255, 255 };
  int    size = 14;
  Align  align = Align::Left;
  bool   upwards = false; ///< Turned to run up a vertical axis.
};

/** An RGB picture that needs no display. (0, 0) is the top-left pixel, and what falls outside is cut off. */
class Canvas
{
public:
  Canvas(int width, int height, Colour background);

  int
  Width() const
  {
    return m_Width;
  }

  int
  Height() const
  {
    return m_Height;
  }

  /** The pixel must be within the picture. */
  Colour &
  At(int x, int y)
  {
    return m_Pixels[Offset(x, y)];
  }

  void
  Blend(int x, int y, Colour colour, double opacity = 1);

  void
  Fill(int x, int y, int width, int height, Colour colour, double opacity = 1);

  /** An antialiased line with round ends. */
  void
  Line(Point from, Point to, Colour colour, double thickness = 1);

  void
  Polyline(const std::vector<Point> & points, Colour colour, double thickness);

  void
  Frame(Point corner, Point opposite, Colour colour, double thickness = 1);

  /** One line of plain text. The point is on its vertical middle, at the end that the style aligns. */
  void
  Text(Point at, const std::string & text, const TextStyle & style = {});

  void
  Paste(int x, int y, const Canvas & picture);

  /** Red, green and blue, from the top left. */
  std::vector<std::uint8_t>
  Rgb() const;

  /** The bytes of a PNG file. */
  std::string
  Png() const;

  /** As a data URL, for a web page. */
  std::string
  PngUrl() const;

  std::string
  JpegUrl(int quality) const;

  void
  Save(const std::filesystem::path & path) const;

private:
  std::size_t
  Offset(int x, int y) const
  {
    return static_cast<std::size_t>(y) * m_Width + x;
  }

  int                 m_Width;
  int                 m_Height;
  std::vector<Colour> m_Pixels;
};
} // namespace microcalc

#endif
