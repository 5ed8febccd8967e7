#include "preview/Canvas.h"

#include "preview/Glyphs.h"
#include "preview/PictureFiles.h"
#include "support/Files.h"

#include <algorithm>
#include <cmath>

namespace microcalc
{
Canvas::Canvas(int width, int height, Colour background)
  : m_Width(width)
  , m_Height(height)
  , m_Pixels(static_cast<std::size_t>(width) * height, background)
{}

void
Canvas::Blend(int x, int y, Colour colour, double opacity)
{
  if (x < 0 || y < 0 || x >= m_Width || y >= m_Height)
  {
    return;
  }
  Colour & pixel = At(x, y);
  if (opacity >= 1)
  {
    pixel = colour;
    return;
  }
  for (std::size_t channel = 0; channel < pixel.size(); ++channel)
  {
    pixel[channel] = std::lround(pixel[channel] + opacity * (colour[channel] - pixel[channel]));
  }
}

void
Canvas::Fill(int x, int y, int width, int height, Colour colour, double opacity)
{
  for (int row = y; row < y + height; ++row)
  {
    for (int column = x; column < x + width; ++column)
    {
      Blend(column, row, colour, opacity);
    }
  }
}

void
Canvas::Line(Point from, Point to, Colour colour, double thickness)
{
  const double reach = (thickness + 1) / 2;
  const Point  step{ to.x - from.x, to.y - from.y };
  const double squaredLength = std::max(step.x * step.x + step.y * step.y, 1e-12);
  const int    left = std::clamp<double>(std::min(from.x, to.x) - reach, 0, m_Width);
  const int    right = std::clamp<double>(std::max(from.x, to.x) + reach, -1, m_Width - 1);
  const int    top = std::clamp<double>(std::min(from.y, to.y) - reach, 0, m_Height);
  const int    bottom = std::clamp<double>(std::max(from.y, to.y) + reach, -1, m_Height - 1);
  for (int y = top; y <= bottom; ++y)
  {
    for (int x = left; x <= right; ++x)
    {
      const double along = std::clamp(((x - from.x) * step.x + (y - from.y) * step.y) / squaredLength, 0.0, 1.0);
      const double cover = reach - std::hypot(x - from.x - along * step.x, y - from.y - along * step.y);
      if (cover > 0)
      {
        Blend(x, y, colour, cover);
      }
    }
  }
}

void
Canvas::Polyline(const std::vector<Point> & points, Colour colour, double thickness)
{
  for (std::size_t index = 0; index < points.size(); ++index)
  {
    Line(points[index == 0 ? 0 : index - 1], points[index], colour, thickness);
  }
}

void
Canvas::Frame(Point corner, Point opposite, Colour colour, double thickness)
{
  Line(corner, { opposite.x, corner.y }, colour, thickness);
  Line({ opposite.x, corner.y }, opposite, colour, thickness);
  Line(opposite, { corner.x, opposite.y }, colour, thickness);
  Line({ corner.x, opposite.y }, corner, colour, thickness);
}

void
Canvas::Text(Point at, const std::string & text, const TextStyle & style)
{
  const Glyphs glyphs = RenderText(text, style.size);
  const int    start = -glyphs.width * static_cast<int>(style.align) / 2;
  const int    x = std::lround(at.x);
  const int    y = std::lround(at.y);
  for (const Glyphs::Dot & dot : glyphs.dots)
  {
    const int along = start + dot.x;
    Blend(x + (style.upwards ? dot.y : along), y + (style.upwards ? -along : dot.y), style.colour, dot.opacity);
  }
}

void
Canvas::Paste(int x, int y, const Canvas & picture)
{
  const int left = std::max(0, -x);
  const int right = std::min(picture.m_Width, m_Width - x);
  for (int row = std::max(0, -y); left < right && row < std::min(picture.m_Height, m_Height - y); ++row)
  {
    std::copy_n(&picture.m_Pixels[picture.Offset(left, row)], right - left, &At(x + left, y + row));
  }
}

std::vector<std::uint8_t>
Canvas::Rgb() const
{
  const std::uint8_t * first = m_Pixels.front().data();
  return { first, first + 3 * m_Pixels.size() };
}

std::string
Canvas::Png() const
{
  return EncodePng(m_Pixels.front().data(), m_Width, m_Height);
}

std::string
Canvas::PngUrl() const
{
  return DataUrl("image/png", Png());
}

std::string
Canvas::JpegUrl(int quality) const
{
  return DataUrl("image/jpeg", EncodeJpeg(m_Pixels.front().data(), m_Width, m_Height, quality));
}

void
Canvas::Save(const std::filesystem::path & path) const
{
  WriteFileAtomically(path, Png());
}
} // namespace microcalc
