#include "kernels/Statistics.h"
#include "microcalc/detail/Stages.h"

#include <array>
#include <cmath>

namespace microcalc
{
namespace
{
using statistics::Quantile;

constexpr int SamplesPerLine = 96;
/** A band up to this wide is a frame however noisy it is. A wider one may be tissue. */
constexpr int ThinFramePixels = 12;
/** How far in from a dark edge a frame is looked for. */
constexpr int DeepestInsetPixels = 48;

using Side = int              Box::*;
constexpr std::array<Side, 4> Sides{ &Box::left, &Box::right, &Box::top, &Box::bottom };

/** Some pixels of one row or column, and how much each differs from the next along it. */
struct Line
{
  /** The line at some depth from one side of a box. */
  Line(Pixels image, const Box & box, Side side, int depth)
  {
    const bool vertical = side == &Box::left || side == &Box::right;
    const int  place = side == &Box::left || side == &Box::top ? box.*side + depth : box.*side - 1 - depth;
    const int  length = vertical ? box.Height() : box.Width();
    const auto at = [&](int along) {
      return vertical ? image.Near(place, box.top + along) : image.Near(box.left + along, place);
    };
    for (int sample = 0; sample < SamplesPerLine; ++sample)
    {
      const int along = static_cast<int>((sample + 0.5) * (length - 1) / SamplesPerLine);
      values.push_back(at(along));
      steps.push_back(std::abs(at(along + 1) - at(along)));
    }
  }

  /** A quantile of how much brighter it is than another line. */
  double
  Above(Line other, double share) const
  {
    std::transform(values.begin(), values.end(), other.values.begin(), other.values.begin(), std::minus<>());
    return Quantile(std::move(other.values), share);
  }

  std::vector<float> values;
  std::vector<float> steps;
};

class FrameFinder
{
public:
  explicit FrameFinder(Pixels image)
    : m_Image(image)
    , m_Peeled(image.Bounds())
    , m_Inside(image.Bounds())
  {
    std::vector<float> values;
    std::vector<float> steps;
    for (int row = 0; row < 32; ++row)
    {
      const Line line(image, m_Inside, &Box::top, row * (image.height - 1) / 31);
      values.insert(values.end(), line.values.begin(), line.values.end());
      std::copy_if(
        line.steps.begin(), line.steps.end(), std::back_inserter(steps), [](float step) { return step > 0; });
    }
    m_Black = Quantile(values, 0.002);
    m_Range = Quantile(values, 0.998) - m_Black;
    m_Noise = Quantile(steps, 0.5);
    m_LeastStep = std::fmax(0.15 * m_Range, 10 * m_Noise);
  }

  Box
  Find()
  {
    // An inset frame spans a side only once the other sides are peeled.
    for (int round = 0; round < 2 && m_Range > 0; ++round)
    {
      std::for_each(Sides.begin(), Sides.end(), [this](Side side) { Peel(side); });
    }
    return m_Inside;
  }

private:
  /** Takes even lines off one side. The frame ends at the last one that is much brighter than what lies within. */
  void
  Peel(Side side)
  {
    const int  inwards = side == &Box::left || side == &Box::top ? 1 : -1;
    const auto hasRoom = [this] { return std::min(m_Peeled.Width(), m_Peeled.Height()) > 32; };
    const int  before = m_Inside.*side;
    for (int depth = 0, dark = 0; dark < DeepestInsetPixels && hasRoom(); ++depth)
    {
      const Line   line(m_Image, m_Peeled, side, 0);
      const double level = Quantile(line.values, 0.5);
      if (Quantile(line.values, 0.97) - Quantile(line.values, 0.03) > 0.08 * std::max(m_Range, level - m_Black) ||
          (depth >= ThinFramePixels && Quantile(line.steps, 0.5) > 0.3 * m_Noise))
      {
        break;
      }
      const double step = level - Quantile(Line(m_Image, m_Peeled, side, 4).values, 0.25);
      m_Peeled.*side += inwards;
      dark += level < m_Black + 0.1 * m_Range ? 1 : 0;
      if (step > m_LeastStep)
      {
        m_Inside.*side = m_Peeled.*side;
      }
    }
    // Resampling blurs a frame into the next few lines, and the edge of a film is ragged.
    for (int more = 0; m_Inside.*side != before && more < ThinFramePixels && hasRoom(); ++more)
    {
      const Line line(m_Image, m_Inside, side, 0);
      if (line.Above(Line(m_Image, m_Inside, side, 1), 0.25) < 0.02 * m_Range &&
          line.Above(Line(m_Image, m_Inside, side, 6), 0.97) < m_LeastStep)
      {
        break;
      }
      m_Inside.*side += inwards;
      m_Peeled.*side =
        inwards > 0 ? std::max(m_Peeled.*side, m_Inside.*side) : std::min(m_Peeled.*side, m_Inside.*side);
    }
  }

  Pixels m_Image;
  Box    m_Peeled;
  Box    m_Inside;
  double m_Black;
  double m_Range;
  double m_Noise;     ///< The usual step between neighbouring pixels that differ.
  double m_LeastStep; ///< From a frame to what lies within it.
};
} // namespace

Box
WithinFrame(Pixels image)
{
  return FrameFinder(image).Find();
}
} // namespace microcalc
