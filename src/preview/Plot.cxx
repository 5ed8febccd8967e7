#include "preview/Plot.h"

#include "microcalc/Analysis.h"
#include "microcalc/Table.h"
#include "preview/SvgCanvas.h"
#include "support/Text.h"

#include <algorithm>
#include <cmath>

namespace microcalc
{
namespace
{
constexpr int    PlotWidth = 680;
constexpr int    PlotTop = 50;
constexpr int    PlotBottom = 530;
constexpr int    PlotRight = 650;
constexpr int    PlotLegendPitch = 22;
constexpr Colour PlotInk{ 30, 30, 30 };
constexpr Colour PlotFaint{ 130, 130, 130 };
constexpr Colour PlotGrid{ 226, 226, 226 };

/** Okabe and Ito's colours, which the colour-blind can tell apart; then darker ones. */
Colour
SeriesColour(std::size_t index)
{
  constexpr std::array<Colour, 7> palette{ { { 0, 114, 178 },
                                             { 213, 94, 0 },
                                             { 0, 158, 115 },
                                             { 204, 121, 167 },
                                             { 230, 159, 0 },
                                             { 86, 180, 233 },
                                             { 110, 110, 110 } } };
  Colour                          colour = palette[index % palette.size()];
  for (std::uint8_t & channel : colour)
  {
    channel /= 1 + index / palette.size();
  }
  return colour;
}

double
ShareOfAxis(const Axis & axis, double value)
{
  const auto scale = [&](double v) { return axis.logarithmic ? std::log(v) : v; };
  return (scale(std::clamp(value, axis.least, axis.most)) - scale(axis.least)) / (scale(axis.most) - scale(axis.least));
}

/** Values of 1, 2 or 5 times a power of ten, or multiples of one such. */
std::vector<double>
AxisTicks(const Axis & axis)
{
  const double        start = axis.logarithmic ? axis.least : (axis.most - axis.least) / 8;
  std::vector<double> round;
  for (int power = std::floor(std::log10(start)); std::pow(10, power - 1) <= axis.most - axis.least; ++power)
  {
    for (const double digit : { 1, 2, 5 })
    {
      if (const double value = digit * std::pow(10, power); value >= start * 0.999)
      {
        round.push_back(value);
      }
    }
  }
  std::vector<double> ticks;
  for (std::size_t i = 0; !axis.logarithmic || i < round.size(); ++i)
  {
    const double tick = axis.logarithmic ? round[i] : (std::ceil(axis.least / round[0] - 1e-9) + i) * round[0];
    if (tick > axis.most + 1e-9)
    {
      break;
    }
    ticks.push_back(tick);
  }
  return ticks;
}

std::string
TickLabel(double value)
{
  return FormatNumber(ParseNumber(FormatFixed(value, 6)));
}
} // namespace

Plot::Plot(std::string title, Axis x, Axis y)
  : m_Title(std::move(title))
  , m_X(std::move(x))
  , m_Y(std::move(y))
{}

Plot::Plot(std::string title, Axis values, std::vector<std::string> categories)
  : m_Title(std::move(title))
  , m_X(std::move(values))
  , m_Y{ "", -static_cast<double>(categories.size()), 0 }
  , m_Categories(std::move(categories))
{}

void
Plot::AddCurve(const std::string & label, std::vector<Point> points, bool marked)
{
  m_Series.push_back({ label, std::move(points), marked, {} });
}

void
Plot::AddBars(const std::string & label, std::vector<Bar> bars)
{
  m_Series.push_back({ label, {}, false, std::move(bars) });
}

void
Plot::AddDiagonal()
{
  m_Diagonal = true;
}

Point
Plot::Place(Point point) const
{
  const double left = m_Categories.empty() ? 80 : 190;
  return { left + (PlotRight - left) * ShareOfAxis(m_X, point.x),
           PlotBottom + (PlotTop - PlotBottom) * ShareOfAxis(m_Y, point.y) };
}

template <typename TCanvas>
void
Plot::DrawAxes(TCanvas & canvas) const
{
  const Point origin = Place({ m_X.least, m_Y.least });
  for (const double tick : AxisTicks(m_X))
  {
    const double x = std::round(Place({ tick, m_Y.least }).x);
    canvas.Line({ x, PlotTop }, { x, PlotBottom }, PlotGrid);
    canvas.Text({ x, PlotBottom + 16 }, TickLabel(tick), { PlotInk, 14, Align::Centre });
  }
  for (const double tick : m_Categories.empty() ? AxisTicks(m_Y) : std::vector<double>())
  {
    const double y = std::round(Place({ m_X.least, tick }).y);
    canvas.Line({ origin.x, y }, { PlotRight, y }, PlotGrid);
    canvas.Text({ origin.x - 8, y }, TickLabel(tick), { PlotInk, 14, Align::Right });
  }
  for (std::size_t i = 0; i < m_Categories.size(); ++i)
  {
    canvas.Text({ origin.x - 8, Place({ m_X.least, -0.5 - i }).y }, m_Categories[i], { PlotInk, 14, Align::Right });
  }
  if (m_Diagonal)
  {
    canvas.Line(origin, { PlotRight, PlotTop }, PlotFaint);
  }
  canvas.Frame(origin, { PlotRight, PlotTop }, PlotInk);
  canvas.Text({ PlotWidth / 2.0, PlotTop / 2.0 }, m_Title, { PlotInk, 18, Align::Centre });
  canvas.Text({ (origin.x + PlotRight) / 2, PlotBottom + 42 }, m_X.title, { PlotInk, 15, Align::Centre });
  canvas.Text({ 22, (PlotTop + PlotBottom) / 2.0 }, m_Y.title, { PlotInk, 15, Align::Centre, true });
}

template <typename TCanvas>
void
Plot::DrawSeries(TCanvas & canvas, std::size_t index) const
{
  const Series &     series = m_Series[index];
  const Colour       colour = SeriesColour(index);
  std::vector<Point> places(series.points.size());
  std::transform(series.points.begin(), series.points.end(), places.begin(), [&](Point point) { return Place(point); });
  canvas.Polyline(places, colour, 2);
  for (const Point at : series.marked ? places : std::vector<Point>())
  {
    canvas.Line(at, at, colour, 9);
  }
  const double thickness = 0.7 / static_cast<double>(m_Series.size());
  for (std::size_t i = 0; i < series.bars.size(); ++i)
  {
    const Bar &  bar = series.bars[i];
    const double top = -0.15 - i - index * thickness;
    const Point  corner = Place({ m_X.least, top });
    const Point  opposite = Place({ bar.value, top - thickness });
    canvas.Fill(corner.x + 1, corner.y, opposite.x - corner.x, opposite.y - corner.y, colour);
    const double middle = std::round((corner.y + opposite.y) / 2) - 1;
    canvas.Line({ Place({ bar.low, top }).x, middle }, { Place({ bar.high, top }).x, middle }, PlotInk, 1.5);
  }
  const int y = PlotBottom + 74 + PlotLegendPitch * static_cast<int>(index);
  canvas.Fill(80, y - 4, 24, 8, colour);
  canvas.Text({ 114, static_cast<double>(y) }, series.label, { PlotInk, 14 });
}

template <typename TCanvas>
TCanvas
Plot::Draw() const
{
  const int height = PlotBottom + 94 + PlotLegendPitch * static_cast<int>(m_Series.size());
  TCanvas   canvas(PlotWidth, height, { 255, 255, 255 });
  DrawAxes(canvas);
  for (std::size_t index = 0; index < m_Series.size(); ++index)
  {
    DrawSeries(canvas, index);
  }
  canvas.Text({ PlotRight, height - 14.0 }, ResearchNotice, { PlotFaint, 12, Align::Right });
  return canvas;
}

std::string
Plot::Png() const
{
  return Draw<Canvas>().Png();
}

std::string
Plot::Svg() const
{
  return Draw<SvgCanvas>().Svg();
}
} // namespace microcalc
