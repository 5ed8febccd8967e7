#include "segmentation/Background.h"

#include "microcalc/detail/Bands.h"
#include "kernels/Convolution.h"
#include "microcalc/detail/MaskAlgebra.h"
#include "microcalc/detail/Stages.h"

#include <cmath>
#include <numeric>

namespace microcalc
{
namespace
{
/** The four tiles around a pixel, and their weights under Keys' cubic with a = -1/2. */
struct CubicStencil
{
  CubicStencil(int pixel, int tile)
  {
    const double position = (pixel + 0.5) / tile - 0.5;
    first = static_cast<int>(std::floor(position)) - 1;
    for (int i = 0; i < 4; ++i)
    {
      const double t = std::abs(position - first - i);
      weights[i] = static_cast<float>(t <= 1 ? (1.5 * t - 2.5) * t * t + 1 : ((-0.5 * t + 2.5) * t - 4) * t + 2);
    }
  }

  int   first;
  float weights[4]{};
};

/** Gives each tile that the region misses the mean of a nearest tile that has one. */
void
FillEmptyTiles(View<float> means)
{
  std::vector<std::pair<int, int>> known;
  for (int y = 0; y < means.height; ++y)
  {
    for (int x = 0; x < means.width; ++x)
    {
      if (!std::isnan(means.Row(y)[x]))
      {
        known.emplace_back(x, y);
      }
    }
  }
  for (std::size_t next = 0; next < known.size(); ++next)
  {
    const auto [x, y] = known[next];
    for (const auto & [nearX, nearY] : { std::pair{ x - 1, y }, { x + 1, y }, { x, y - 1 }, { x, y + 1 } })
    {
      if (std::isnan(means.Near(nearX, nearY)))
      {
        means.Near(nearX, nearY) = means.Row(y)[x];
        known.emplace_back(nearX, nearY);
      }
    }
  }
}

Plane
TileMeans(Pixels image, const RunLengthMask & region, int tile, const Threads & threads)
{
  Plane      means((image.width + tile - 1) / tile, (image.height + tile - 1) / tile);
  const auto rowOfTiles = [&](int top, int bottom) {
    std::vector<double> sums(image.width);
    std::vector<int>    counts(image.width + 1);
    for (int y = top; y < bottom; ++y)
    {
      for (const Run & run : RunsOfRow(region, y))
      {
        rows::Accumulate(image.Row(y) + run.begin, sums.data() + run.begin, run.end - run.begin);
        ++counts[run.begin];
        --counts[run.end];
      }
    }
    std::partial_sum(counts.begin(), counts.end(), counts.begin());
    for (int left = 0; left < image.width; left += tile)
    {
      const int    right = std::min(image.width, left + tile);
      const double count = std::accumulate(counts.begin() + left, counts.begin() + right, 0.0);
      const double sum = std::accumulate(sums.begin() + left, sums.begin() + right, 0.0);
      means.Row(top / tile)[left / tile] = count > 0 ? static_cast<float>(sum / count) : NAN;
    }
  };
  ForEachBand(threads, image.height, rowOfTiles, tile);
  FillEmptyTiles(means);
  return means;
}
} // namespace

BicubicBackground::BicubicBackground(Pixels image, const RunLengthMask & region, int tile, const Threads & threads)
  : m_Image(image)
  , m_Tile(tile)
{
  const Plane means = TileMeans(image, region, tile, threads);

  std::vector<std::int32_t> first(image.width);
  std::vector<float>        weights(4 * first.size());
  for (int x = 0; x < image.width; ++x)
  {
    const CubicStencil stencil(x, tile);
    first[x] = stencil.first;
    for (int i = 0; i < 4; ++i)
    {
      weights[i * image.width + x] = stencil.weights[i];
    }
  }

  m_Surface = Plane(image.width, means.height);
  // The stencil reaches two tiles out, and the idle lanes of a gather three.
  PaddedRow row(means.width, 3);
  for (int y = 0; y < means.height; ++y)
  {
    std::copy_n(means.Row(y), means.width, row.Data());
    row.Pad([&](int x) { return std::clamp(x, 0, means.width - 1); });
    rows::BlendAlong(row.Data(), first.data(), weights.data(), 4, m_Surface.Row(y), image.width);
  }
}

void
BicubicBackground::DifferenceRow(int y, float * out) const
{
  const CubicStencil stencil(y, m_Tile);
  const float *      inputs[4];
  for (int i = 0; i < 4; ++i)
  {
    inputs[i] = &m_Surface.Near(0, stencil.first + i);
  }
  rows::Blend(inputs, stencil.weights, 4, out, m_Image.width);
  rows::Combine(1, m_Image.Row(y), -1, out, out, m_Image.width);
}

void
SubtractBackground(Pixels                image,
                   const RunLengthMask & region,
                   unsigned              tile,
                   View<float>           difference,
                   const Threads &       threads)
{
  if (!region.empty())
  {
    const Box               patch = BoundingBox(region);
    const View<float>       out = difference.Crop(patch);
    const BicubicBackground background(
      image.Crop(patch), Shifted(region, -patch.left, -patch.top), static_cast<int>(tile), threads.Part(0, 0.4));
    ForEachBand(threads.Part(0.4, 1), out.height, [&](int top, int bottom) {
      for (int y = top; y < bottom; ++y)
      {
        background.DifferenceRow(y, out.Row(y));
      }
    });
  }
  for (const Run & run : Complement(region, image.Bounds()))
  {
    std::fill(difference.Row(run.y) + run.begin, difference.Row(run.y) + run.end, 0.0F);
  }
}
} // namespace microcalc
