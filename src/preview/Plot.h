#ifndef microcalc_Plot_h
#define microcalc_Plot_h

#include "preview/Canvas.h"

namespace microcalc
{
struct Axis
{
  std::string title;
  double      least = 0;
  double      most = 1;
  bool        logarithmic = false;
};

/** A chart of curves or of bars, with its legend underneath. What lies beyond an axis is drawn at its end. */
class Plot
{
public:
  struct Bar
  {
    double value = 0;
    double low = 0; ///< With the next, the ends of its whisker.
    double high = 0;
  };

  /** For curves. */
  Plot(std::string title, Axis x, Axis y);

  /** For bars, which lie on their sides so that there is room for the names. */
  Plot(std::string title, Axis values, std::vector<std::string> categories);

  void
  AddCurve(const std::string & label, std::vector<Point> points, bool marked = false);

  /** A bar for each category. */
  void
  AddBars(const std::string & label, std::vector<Bar> bars);

  /** The line from corner to corner. */
  void
  AddDiagonal();

  /** The content of a file. Each carries the research notice. */
  std::string
  Png() const;

  std::string
  Svg() const;

private:
  struct Series
  {
    std::string        label;
    std::vector<Point> points;
    bool               marked = false;
    std::vector<Bar>   bars;
  };

  /** From the axes' units to pixels. */
  Point
  Place(Point point) const;

  template <typename TCanvas>
  TCanvas
  Draw() const;

  template <typename TCanvas>
  void
  DrawAxes(TCanvas & canvas) const;

  template <typename TCanvas>
  void
  DrawSeries(TCanvas & canvas, std::size_t index) const;

  std::string              m_Title;
  Axis                     m_X;
  Axis                     m_Y;
  std::vector<std::string> m_Categories;
  std::vector<Series>      m_Series;
  bool                     m_Diagonal = false;
};
} // namespace microcalc

#endif
