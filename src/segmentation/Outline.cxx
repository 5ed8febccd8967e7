#include "segmentation/Outline.h"

#include "kernels/Statistics.h"
#include "microcalc/ShapeAlgebra.h"

#include <cmath>

namespace microcalc
{
namespace
{
/** A peak that is weaker than this is not tried as part of a coarse calcification. */
constexpr double CoarseStrength = 5;
/** Across 0.3 mm, calcium's edge climbs at least this share of its height. Soft tissue's is gentler. */
constexpr double SharpEdge = 0.42;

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
        all[i] = { std::cos(4 * std::acos(0.0) * i / samples), std::sin(4 * std::acos(0.0) * i / samples) };
      }
      return all;
    }();
    std::vector<double> ring;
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

struct Seed
{
  int x;
  int y;
};

class Tracer
{
public:
  Tracer(Spacing spacing, const Box & bounds)
    : m_Spacing(spacing)
    , m_Bounds(bounds)
  {}

  Point
  Mm(double x, double y) const
  {
    return { x * m_Spacing.x, y * m_Spacing.y };
  }

  /** The highest pixel within some distance of a position. */
  Seed
  Summit(const Surroundings & tissue, Point near, double reach) const
  {
    const Seed start{ std::clamp<int>(std::lround(near.x / m_Spacing.x), m_Bounds.left, m_Bounds.right - 1),
                      std::clamp<int>(std::lround(near.y / m_Spacing.y), m_Bounds.top, m_Bounds.bottom - 1) };
    Seed       summit = start;
    double     highest = tissue.Height(Mm(start.x, start.y));
    const Box  box = Around(start, reach);
    for (int y = box.top; y < box.bottom; ++y)
    {
      for (int x = box.left; x < box.right; ++x)
      {
        if (const double height = tissue.Height(Mm(x, y)); height > highest)
        {
          highest = height;
          summit = { x, y };
        }
      }
    }
    return summit;
  }

  /** What joins the seed above a level. Empty if that reaches the ring, or anything above the ceiling. */
  Shape
  Flood(const Surroundings & tissue, Seed seed, double level, double ceiling) const
  {
    const Box         box = Around(seed, 2 * tissue.Radius());
    std::vector<bool> seen(static_cast<std::size_t>(box.Width()) * box.Height());
    std::vector<Seed> open{ seed };
    Shape             pixels;
    while (!open.empty())
    {
      const auto [x, y] = open.back();
      open.pop_back();
      if (x < box.left || x >= box.right || y < box.top || y >= box.bottom)
      {
        continue;
      }
      auto visited = seen[static_cast<std::size_t>(y - box.top) * box.Width() + x - box.left];
      if (visited)
      {
        continue;
      }
      visited = true;
      const double height = tissue.Height(Mm(x, y));
      if (height >= level)
      {
        if (height > ceiling || !tissue.Encloses(Mm(x, y)))
        {
          return {};
        }
        pixels.push_back({ y, x, x + 1 });
        open.insert(open.end(), { { x - 1, y }, { x + 1, y }, { x, y - 1 }, { x, y + 1 } });
      }
    }
    return Normalized(std::move(pixels));
  }

  /** The median rise over 0.3 mm at the ends of a shape's rows. */
  double
  EdgeRise(const Layer & layer, const Shape & shape) const
  {
    constexpr double    half = 0.15;
    std::vector<double> rises;
    for (const Run & run : shape)
    {
      for (const Point at : { Mm(run.begin - 0.5, run.y), Mm(run.end - 0.5, run.y) })
      {
        rises.push_back(std::hypot(layer.At({ at.x + half, at.y }) - layer.At({ at.x - half, at.y }),
                                   layer.At({ at.x, at.y + half }) - layer.At({ at.x, at.y - half })));
      }
    }
    return statistics::Quantile(std::move(rises), 0.5);
  }

private:
  Box
  Around(Seed seed, double mm) const
  {
    const int columns = static_cast<int>(mm / m_Spacing.x + 0.5);
    const int rows = static_cast<int>(mm / m_Spacing.y + 0.5);
    return { std::max(m_Bounds.left, seed.x - columns),
             std::max(m_Bounds.top, seed.y - rows),
             std::min(m_Bounds.right, seed.x + columns + 1),
             std::min(m_Bounds.bottom, seed.y + rows + 1) };
  }

  Spacing m_Spacing;
  Box     m_Bounds;
};
} // namespace

Shape
Outline(const ScaleSpace & space, const Peak & peak, Spacing spacing, const Box & bounds)
{
  const Tracer       tracer(spacing, bounds);
  const Surroundings near(space.Detail(), peak.position, 0.8 + 0.2 * peak.scale);
  const Seed         seed = tracer.Summit(near, peak.position, 0.1 + 0.1 * peak.scale);
  const Point        summit = tracer.Mm(seed.x, seed.y);

  // The widest view comes first, since a narrow one takes the rest of a large calcification for tissue.
  for (const double radius : { 10.0, 5.0, 2.2 })
  {
    if (peak.strength < CoarseStrength)
    {
      break;
    }
    const Surroundings wide(space.Detail(), summit, radius);
    const double       height = wide.Height(summit);
    if (height > 3 * wide.Spread() && height > 3 * space.Noise(1, summit))
    {
      const Shape body = WithoutHoles(tracer.Flood(wide, seed, 0.5 * height, 3 * height));
      const bool  large = static_cast<double>(Area(body)) * spacing.x * spacing.y > 0.4;
      if (large && tracer.EdgeRise(space.Detail(), body) > SharpEdge * height)
      {
        return body;
      }
    }
  }

  // On a strand of tissue or beside a brighter spot, only a higher level closes the outline.
  const double height = near.Height(summit);
  for (const double share : { 0.5, 0.65, 0.8 })
  {
    if (const Shape body = tracer.Flood(near, seed, share * height, 1.5 * height); height > 0 && !body.empty())
    {
      return WithoutHoles(body);
    }
  }
  return {};
}
} // namespace microcalc
