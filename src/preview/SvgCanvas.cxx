#include "preview/SvgCanvas.h"

#include "support/Text.h"
#include <algorithm>

namespace microcalc
{
namespace
{
using SvgAttributes = std::initializer_list<std::pair<const char *, std::string>>;

std::string
StartTag(const char * name, SvgAttributes attributes)
{
  std::string tag = std::string("<") + name;
  for (const auto & [attribute, value] : attributes)
  {
    tag.append(" ").append(attribute).append("=\"").append(value).append("\"");
  }
  return tag + '>';
}

std::string
SvgColour(Colour colour)
{
  return "rgb(" + JoinWords({ std::to_string(colour[0]), std::to_string(colour[1]), std::to_string(colour[2]) }, ",") +
         ")";
}

std::string
SvgPoint(Point at)
{
  return FormatFixed(at.x, 2) + ',' + FormatFixed(at.y, 2);
}
} // namespace

SvgCanvas::SvgCanvas(int width, int height, Colour background)
  : m_Text(StartTag("svg",
                    { { "xmlns", "http://www.w3.org/2000/svg" },
                      { "width", std::to_string(width) },
                      { "height", std::to_string(height) },
                      { "viewBox", "0 0 " + std::to_string(width) + ' ' + std::to_string(height) },
                      { "font-family", "Arial, Helvetica, sans-serif" },
                      { "stroke-linecap", "round" },
                      { "stroke-linejoin", "round" } }) +
           '\n')
{
  Fill(0, 0, width, height, background);
}

void
SvgCanvas::Fill(int x, int y, int width, int height, Colour colour)
{
  m_Text += StartTag("rect",
                     { { "x", std::to_string(x) },
                       { "y", std::to_string(y) },
                       { "width", std::to_string(width) },
                       { "height", std::to_string(height) },
                       { "fill", SvgColour(colour) } }) +
            "</rect>\n";
}

void
SvgCanvas::Line(Point from, Point to, Colour colour, double thickness)
{
  Polyline({ from, to }, colour, thickness);
}

void
SvgCanvas::Polyline(const std::vector<Point> & points, Colour colour, double thickness)
{
  std::vector<std::string> places(points.size());
  std::transform(points.begin(), points.end(), places.begin(), SvgPoint);
  m_Text += StartTag("polyline",
                     { { "points", JoinWords(places, " ") },
                       { "fill", "none" },
                       { "stroke", SvgColour(colour) },
                       { "stroke-width", FormatFixed(thickness, 1) } }) +
            "</polyline>\n";
}

void
SvgCanvas::Frame(Point corner, Point opposite, Colour colour)
{
  Polyline({ corner, { opposite.x, corner.y }, opposite, { corner.x, opposite.y }, corner }, colour, 1);
}

void
SvgCanvas::Text(Point at, const std::string & text, const TextStyle & style)
{
  // Not all editors honour dominant-baseline, so the text is centred by a shift.
  m_Text += StartTag("text",
                     { { "transform", "translate(" + SvgPoint(at) + (style.upwards ? ") rotate(-90)" : ")") },
                       { "y", FormatFixed(0.35 * style.size, 1) },
                       { "font-size", std::to_string(style.size) },
                       { "text-anchor", std::array{ "start", "middle", "end" }[static_cast<std::size_t>(style.align)] },
                       { "fill", SvgColour(style.colour) } }) +
            EscapeHtml(text) + "</text>\n";
}

std::string
SvgCanvas::Svg() const
{
  return m_Text + "</svg>\n";
}
} // namespace microcalc
