#include "segmentation/Outline.h"

#include "kernels/Convolution.h"
#include "kernels/Statistics.h"
#include "microcalc/detail/MaskAlgebra.h"

namespace microcalc
{
namespace
{
/** How far an outline may reach beyond the network's, and how far the tissue around it is sampled. */
constexpr double ReachMm = 0.11;
constexpr double TissueMm = 0.45;
/** Finer pixels than this are mostly noise. */
constexpr double SmoothingMm = 0.045;

template <typename TTest>
RunLengthMask
PixelsWhere(const RunLengthMask & mask, const TTest & test)
{
  RunLengthMask kept;
  for (const Run & run : mask)
  {
    for (int x = run.begin; x < run.end; ++x)
    {
      if (!test(x, run.y))
      {
        continue;
      }
      if (kept.empty() || kept.back().y != run.y || kept.back().end != x)
      {
        kept.push_back({ run.y, x, x });
      }
      ++kept.back().end;
    }
  }
  return kept;
}

/** The `core` is kept whatever its height, so that a rod stays whole where it is thin. */
RunLengthMask
AtHalfHeight(Pixels image, Spacing spacing, const RunLengthMask & rough, const RunLengthMask & core, double topQuantile)
{
  const Box           box = Widened(BoundingBox(rough), TissueMm + spacing.x, spacing, image.Bounds());
  const Plane         smooth = Blurred(image.Crop(box), SmoothingMm / std::max(spacing.x, spacing.y), Threads(1));
  const RunLengthMask inside = Shifted(rough, -box.left, -box.top);
  const auto          within = [&](double mm) {
    return Clipped(Dilated(inside, std::max(1.0, mm / spacing.x), std::max(1.0, mm / spacing.y)), smooth.Bounds());
  };
  const RunLengthMask reach = within(ReachMm);
  const double        tissue = QuantileOf(smooth, Difference(within(TissueMm + spacing.x), reach), 0.5);
  const double        top = QuantileOf(smooth, inside, topQuantile);
  if (!(top > tissue))
  {
    return rough;
  }
  const RunLengthMask bright = PixelsWhere(reach, [&](int x, int y) { return smooth.Row(y)[x] >= (top + tissue) / 2; });
  return Union(Shifted(bright, box.left, box.top), core);
}
} // namespace

std::vector<RunLengthMask>
SeparateSpecks(Pixels image, Spacing spacing, const RunLengthMask & outline)
{
  const auto areaMm2 = [&](const RunLengthMask & mask) {
    return static_cast<double>(Area(mask)) * spacing.x * spacing.y;
  };
  if (areaMm2(outline) < 2)
  {
    return {};
  }
  const RunLengthMask        bright = AtHalfHeight(image, spacing, outline, {}, 0.97);
  std::vector<RunLengthMask> parts = ConnectedComponents(WithoutObjectsSmallerThan(bright, 2));
  const Box                  box = Widened(BoundingBox(outline), 1, spacing, image.Bounds());
  const RunLengthMask        edge = Dilated(Complement(outline, box), 0.6 / spacing.x, 0.6 / spacing.y);
  const auto                 inner = std::count_if(
    parts.begin(), parts.end(), [&](const RunLengthMask & part) { return !Contains(edge, Centroid(part)); });
  const bool isCluster = parts.size() >= 8 && 3 * static_cast<std::size_t>(inner) >= parts.size() &&
                         areaMm2(bright) < 0.5 * areaMm2(outline) &&
                         areaMm2(LargestComponent(bright)) < 0.25 * areaMm2(bright);
  parts.resize(isCluster ? parts.size() : 0);
  return parts;
}

RunLengthMask
LargestComponent(const RunLengthMask & mask)
{
  std::vector<RunLengthMask> parts = ConnectedComponents(mask);
  const auto                 largest =
    std::max_element(parts.begin(), parts.end(), [](auto & a, auto & b) { return Area(a) < Area(b); });
  return parts.empty() ? RunLengthMask() : std::move(*largest);
}

RunLengthMask
Outline(Pixels image, Spacing spacing, const CalciumMap & map, const RunLengthMask & cells, float level, bool byHeight)
{
  // A large pixel may have no cell of its own at its centre.
  const bool          isFine = std::max(spacing.x, spacing.y) <= CalciumMap::PitchMm;
  const double        slack = std::max(spacing.x, spacing.y) / CalciumMap::PitchMm;
  const RunLengthMask beside = isFine && byHeight ? cells : Dilated(cells, std::max(1.0, slack), std::max(1.0, slack));
  float               highest = CalciumMap::EmptyLogit;
  const RunLengthMask near = PixelsWhere(Filled(map.PixelsNear(BoundingBox(cells))), [&](int x, int y) {
    const bool isNear = Contains(beside, map.CellOf({ 1.0 * x, 1.0 * y }));
    highest = isNear ? std::max(highest, map.LogitAtPixel(x, y)) : highest;
    return isNear;
  });
  const auto          above = [&](const RunLengthMask & mask, float least) {
    return PixelsWhere(mask, [&](int x, int y) { return map.LogitAtPixel(x, y) >= least; });
  };
  RunLengthMask rough = LargestComponent(above(near, std::min(level, highest)));
  if (byHeight && !rough.empty())
  {
    const bool isLong = Area(cells) > 20;
    rough = LargestComponent(
      AtHalfHeight(image, spacing, rough, isLong ? above(rough, level + 0.3F) : RunLengthMask(), isLong ? 0.9 : 0.97));
  }
  return WithoutHoles(rough);
}
} // namespace microcalc
