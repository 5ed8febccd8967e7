#include "microcalc/detail/Bands.h"
#include "kernels/Wavelet.h"
#include "microcalc/detail/MaskAlgebra.h"
#include "microcalc/detail/Stages.h"
#include <cstring>

namespace microcalc
{
namespace
{
/** Sets out to ownShare * image + what enhancement adds to the image. The output may be the image if the weights are
 * equal.
 *
 * With X and Y the low-pass projections along each axis, a level's detail bands are X(1 - Y), (1 - X)Y and
 * (1 - X)(1 - Y). So their weighted sum needs no high-pass filter, and with equal weights it needs only XY.
 */
void
EnhanceLevels(Pixels          image,
              double          ownShare,
              ByOrientation   weights,
              unsigned        level,
              unsigned        levels,
              View<float>     out,
              const Threads & threads)
{
  const auto alongX = static_cast<float>(weights.horizontal - weights.diagonal);
  const auto alongY = static_cast<float>(weights.vertical - weights.diagonal);
  const auto both = static_cast<float>(weights.diagonal - weights.horizontal - weights.vertical);

  Plane  storage = wavelet::Approximation(image, threads.Part(0, 0.3));
  Pixels coarse = storage;
  float  coarseShare = both;
  if (level < levels)
  {
    const int shift = wavelet::IsShifted(level + 1) ? 1 : 0;
    if (shift != 0)
    {
      storage = wavelet::ShiftedByOne(storage);
    }
    Plane enhanced = alongX == 0 && alongY == 0 ? Plane() : Plane(storage.width, storage.height);
    EnhanceLevels(
      storage, both, weights, level + 1, levels, enhanced.data ? enhanced : storage, threads.Part(0.3, 0.5));
    if (enhanced.data)
    {
      storage = std::move(enhanced);
    }
    coarse = storage.Crop({ shift, shift, storage.width, storage.height });
    coarseShare = 1;
  }

  Plane lowRows(image.width, alongY == 0 ? 0 : coarse.height);
  threads.Part(0.5, 0.5).For(lowRows.height, [&](int k) { wavelet::LowRow(image, k, lowRows.Row(k)); });

  ForEachBand(threads.Part(0.5, 1), image.height, [&](int top, int bottom) {
    wavelet::AlongRows along(image.width);
    std::vector<float> low(coarse.width);
    std::vector<float> term(image.width);
    for (int y = top; y < bottom; ++y)
    {
      float * row = out.Row(y);
      wavelet::ExpandedRow(coarse, y, image.height, low.data());
      along.Expand(low.data(), term.data());
      rows::Combine(ownShare + weights.diagonal, image.Row(y), coarseShare, term.data(), row, image.width);
      if (alongX != 0)
      {
        along.Load(image.Row(y));
        along.Low(low.data());
        along.Expand(low.data(), term.data());
        rows::Combine(1, row, alongX, term.data(), row, image.width);
      }
      if (alongY != 0)
      {
        wavelet::ExpandedRow(lowRows, y, image.height, term.data());
        rows::Combine(1, row, alongY, term.data(), row, image.width);
      }
    }
  });
}

/** Most of a mammogram is air at 0, which enhancement leaves at 0. These are the columns that it can change. */
Box
ColumnsNearTissue(Pixels image, unsigned levels)
{
  const std::vector<float> zeros(image.width);
  // The left one keeps every level's samples in their places.
  const int  step = 1 << std::min(levels, 16U);
  const auto isAir = [&](int y, int from, int to) {
    return std::memcmp(image.Row(y) + from, zeros.data(), sizeof(float) * (to - from)) == 0;
  };
  int left = image.width / step * step;
  int right = 0;
  for (int y = 0; y < image.height; ++y)
  {
    while (!isAir(y, 0, left))
    {
      left -= step;
    }
    while (!isAir(y, right, image.width))
    {
      right = std::min(image.width, right + step);
    }
  }
  const int reach = 8 * step;
  return left < right ? Box{ std::max(0, left - reach), 0, std::min(image.width, right + reach), image.height }
                      : image.Bounds();
}
} // namespace

void
Enhance(Pixels                image,
        const RunLengthMask & region,
        ByOrientation         weights,
        unsigned              levels,
        View<float>           enhanced,
        const Threads &       threads)
{
  const Box columns = ColumnsNearTissue(image, levels);
  EnhanceLevels(image.Crop(columns), 1, weights, 1, levels, enhanced.Crop(columns), threads);
  for (const Run & run : Complement(Clipped(region, columns), image.Bounds()))
  {
    std::copy(image.Row(run.y) + run.begin, image.Row(run.y) + run.end, enhanced.Row(run.y) + run.begin);
  }
}
} // namespace microcalc
