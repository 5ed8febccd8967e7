#ifndef microcalc_Surroundings_h
#define microcalc_Surroundings_h

#include "kernels/Statistics.h"
#include "segmentation/ScaleSpace.h"

namespace microcalc
{
/** The tissue under a peak: a plane through a ring around it, fitted so that neighbours on the ring do not count. */
class Surroundings
{
public:
  Surroundings(const Layer & layer, Point centre, double radius)
    : m_Layer(layer)
    , m_Centre(centre)
    , m_Radius(radius)
  {
    constexpr int     samples = 24;
    static const auto directions = [] {
      std::array<Point, samples> all;
      for (int i = 0; i < samples; ++i)
      {
        all[i] = { std::cos(2 * Pi * i / samples), std::sin(2 * Pi * i / samples) };
      }
      return all;
    }();
    std::vector<double> ring;
    ring.reserve(samples);
    for (const Point & direction : directions)
    {
      ring.push_back(layer.At({ centre.x + radius * direction.x, centre.y + radius * direction.y }));
    }
    m_Level = statistics::Quantile(ring, 0.5);
    std::vector<double> distances(samples);
    std::transform(
      ring.begin(), ring.end(), distances.begin(), [&](double value) { return std::abs(value - m_Level); });
    m_Spread = 1.5 * statistics::Quantile(distances, 0.5);
    for (int i = 0; i < samples; ++i)
    {
      const double step = std::clamp(ring[i] - m_Level, -1.5 * m_Spread, 1.5 * m_Spread) * 2 / (samples * radius);
      m_Slope.x += step * directions[i].x;
      m_Slope.y += step * directions[i].y;
    }
  }

  double
  Height(Point mm) const
  {
    return m_Layer.At(mm) - m_Level - m_Slope.x * (mm.x - m_Centre.x) - m_Slope.y * (mm.y - m_Centre.y);
  }

  /** At each pixel of a shape. */
  std::vector<double>
  Heights(const RunLengthMask & shape, Spacing spacing) const
  {
    std::vector<double> heights;
    for (const Run & run : shape)
    {
      for (int x = run.begin; x < run.end; ++x)
      {
        heights.push_back(Height({ x * spacing.x, run.y * spacing.y }));
      }
    }
    return heights;
  }

  bool
  Encloses(Point mm) const
  {
    return std::pow(mm.x - m_Centre.x, 2) + std::pow(mm.y - m_Centre.y, 2) < m_Radius * m_Radius;
  }

  double
  Radius() const
  {
    return m_Radius;
  }

  /** How much the ring itself varies. */
  double
  Spread() const
  {
    return m_Spread;
  }

private:
  const Layer & m_Layer;
  Point         m_Centre;
  double        m_Radius;
  double        m_Level = 0;
  double        m_Spread = 0;
  Point         m_Slope;
};

/** The median rise over 0.3 mm at the ends of a shape's rows. */
inline double
EdgeRise(const Layer & layer, const RunLengthMask & shape, Spacing spacing)
{
  constexpr double    half = 0.15;
  std::vector<double> rises;
  for (const Run & run : shape)
  {
    for (const double x : { run.begin - 0.5, run.end - 0.5 })
    {
      const Point at{ x * spacing.x, run.y * spacing.y };
      rises.push_back(std::hypot(layer.At({ at.x + half, at.y }) - layer.At({ at.x - half, at.y }),
                                 layer.At({ at.x, at.y + half }) - layer.At({ at.x, at.y - half })));
    }
  }
  return statistics::Quantile(std::move(rises), 0.5);
}
} // namespace microcalc

#endif
