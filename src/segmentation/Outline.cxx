#include "segmentation/Outline.h"

#include "microcalc/detail/MaskAlgebra.h"
#include "segmentation/Surroundings.h"

#include <cmath>

namespace microcalc
{
namespace
{

constexpr double CoarseAreaMm2 = 0.5;
/** A coarse calcification's height, over the variation of the tissue around it. */
constexpr double CoarseContrast = 4;
/** Half of a coarse calcification is at least this share of its top. */
constexpr double EvenShare = 0.68;
/** Peaks nearer than this are not told apart. */
constexpr double ApartMm = 0.3;
/** Across 0.3 mm, calcium's edge climbs at least this share of its height. Soft tissue's is gentler. */
constexpr double SharpEdge = 0.42;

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
  RunLengthMask
  GrowRegion(const Surroundings & tissue, Seed seed, double level, double ceiling) const
  {
    const Box         box = Around(seed, 2 * tissue.Radius());
    std::vector<bool> seen(static_cast<std::size_t>(box.Width()) * box.Height());
    std::vector<Seed> open{ seed };
    RunLengthMask     pixels;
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

  double
  AreaMm2(const RunLengthMask & shape) const
  {
    return static_cast<double>(Area(shape)) * m_Spacing.x * m_Spacing.y;
  }

private:
  Box
  Around(Seed seed, double mm) const
  {
    const int columns = static_cast<int>(std::lround(mm / m_Spacing.x));
    const int rows = static_cast<int>(std::lround(mm / m_Spacing.y));
    return { std::max(m_Bounds.left, seed.x - columns),
             std::max(m_Bounds.top, seed.y - rows),
             std::min(m_Bounds.right, seed.x + columns + 1),
             std::min(m_Bounds.bottom, seed.y + rows + 1) };
  }

  Spacing m_Spacing;
  Box     m_Bounds;
};

/** Empty unless the seed lies on something large, bright and sharp of edge. */
RunLengthMask
CoarseOutline(const ScaleSpace & space, const Tracer & tracer, Seed seed, Spacing spacing)
{
  const Point summit = tracer.Mm(seed.x, seed.y);
  // The widest view comes first, since a narrow one takes the rest of a large calcification for tissue.
  for (const double radius : { 10.0, 5.0, 2.2 })
  {
    const Surroundings wide(space.Detail(), summit, radius);
    const double       height = wide.Height(summit);
    if (height < CoarseContrast * wide.Spread() || height < 3 * space.Noise(1, summit))
    {
      continue;
    }
    const RunLengthMask rim = tracer.GrowRegion(wide, seed, 0.5 * height, 3 * height);
    RunLengthMask       body = WithoutHoles(rim);
    if (tracer.AreaMm2(body) < CoarseAreaMm2 || EdgeRise(space.Detail(), body, spacing) < SharpEdge * height)
    {
      continue;
    }
    // A tight cluster also joins up at half the height of a faint member, but is lumpy and has no hollow.
    const std::vector<double> heights = wide.Heights(rim, spacing);
    const bool                lucent = tracer.AreaMm2(rim) < 0.8 * tracer.AreaMm2(body);
    if (lucent || statistics::Quantile(heights, 0.5) > EvenShare * statistics::Quantile(heights, 0.98))
    {
      return body;
    }
  }
  return {};
}
} // namespace

RunLengthMask
Outline(const ScaleSpace &         space,
        const Peak &               peak,
        const std::vector<Point> & neighbours,
        Spacing                    spacing,
        const Box &                bounds)
{
  const Tracer       tracer(spacing, bounds);
  const Surroundings near(space.Detail(), peak.position, 0.8 + 0.2 * peak.scale);
  const Seed         seed = tracer.Summit(near, peak.position, 0.1 + 0.1 * peak.scale);
  if (RunLengthMask coarse = CoarseOutline(space, tracer, seed, spacing); !coarse.empty())
  {
    return coarse;
  }

  // On a strand of tissue or beside another spot, only a higher level closes the outline around this one.
  const Point   summit = tracer.Mm(seed.x, seed.y);
  const double  height = near.Height(summit);
  RunLengthMask shared;
  for (const double share : { 0.5, 0.62, 0.74, 0.86 })
  {
    const RunLengthMask body =
      height > 0 ? tracer.GrowRegion(near, seed, share * height, 1.5 * height) : RunLengthMask();
    const bool alone = std::none_of(neighbours.begin(), neighbours.end(), [&](Point other) {
      return std::hypot(other.x - summit.x, other.y - summit.y) > ApartMm &&
             Contains(body, Point{ other.x / spacing.x, other.y / spacing.y });
    });
    if (!body.empty() && alone && (shared.empty() || share < 0.8))
    {
      return WithoutHoles(body);
    }
    shared = shared.empty() ? body : shared;
  }
  // With no dip between them, the two are one rod.
  return WithoutHoles(shared);
}
} // namespace microcalc
