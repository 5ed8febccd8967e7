#include "segmentation/SpotDescriptor.h"

#include "kernels/Rows.h"

#include <cmath>

namespace microcalc
{
namespace
{
constexpr int PatchRadius = SpotPatchSide / 2;

/** Nearly linear within the noise, and slower to grow beyond it. */
void
Squash(float * values, int count)
{
  rows::Squash(values, 0.3F, 0.15F, count);
}

/** A layer's samples around a position, less the plane that fits them best. */
struct SpotPatch
{
  SpotPatch(const Layer & layer, Point centre)
  {
    const Point at = layer.Index(centre);
    const int   left = static_cast<int>(std::floor(at.x));
    const int   top = static_cast<int>(std::floor(at.y));
    const auto  right = static_cast<float>(at.x - left);
    const auto  down = static_cast<float>(at.y - top);
    const float base = layer.values.Near(left, top);
    const bool  inside = left >= PatchRadius && left + PatchRadius + 1 < layer.values.width;

    float along[SpotPatchSide + 1][SpotPatchSide];
    for (int y = 0; y <= SpotPatchSide; ++y)
    {
      float         copy[SpotPatchSide + 1];
      const float * row = inside ? &layer.values.Near(left - PatchRadius, top - PatchRadius + y) : copy;
      for (int x = 0; x <= SpotPatchSide && !inside; ++x)
      {
        copy[x] = layer.values.Near(left - PatchRadius + x, top - PatchRadius + y);
      }
      for (int x = 0; x < SpotPatchSide; ++x)
      {
        along[y][x] = row[x] - base + right * (row[x + 1] - row[x]);
      }
    }

    constexpr float count = SpotPatchSide * SpotPatchSide;
    constexpr float squares = count * (count - 1) / 12;
    float           sums[SpotPatchSide] = {};
    float           moments[SpotPatchSide] = {};
    for (int y = 0; y < SpotPatchSide; ++y)
    {
      for (int x = 0; x < SpotPatchSide; ++x)
      {
        values[y][x] = along[y][x] + down * (along[y + 1][x] - along[y][x]);
        sums[x] += values[y][x];
        moments[x] += values[y][x] * static_cast<float>(y - PatchRadius);
      }
    }
    float mean = 0;
    for (int x = 0; x < SpotPatchSide; ++x)
    {
      mean += sums[x] / count;
      slopeX += sums[x] * static_cast<float>(x - PatchRadius) / squares;
      slopeY += moments[x] / squares;
    }
    for (int y = 0; y < SpotPatchSide; ++y)
    {
      for (int x = 0; x < SpotPatchSide; ++x)
      {
        values[y][x] -=
          mean + slopeX * static_cast<float>(x - PatchRadius) + slopeY * static_cast<float>(y - PatchRadius);
      }
    }
  }

  float values[SpotPatchSide][SpotPatchSide]{};
  float slopeX = 0;
  float slopeY = 0;
};

/** How far the brightest pixel at a peak stands above its neighbours, and above the blurred image. Dust and dead
 * pixels are sharper than anything that X-rays show. */
std::array<float, 2>
PixelSharpness(const Layer & detail, Pixels image, Spacing spacing, Point at)
{
  const int left = static_cast<int>(std::floor(at.x / spacing.x));
  const int top = static_cast<int>(std::floor(at.y / spacing.y));
  int       x = left;
  int       y = top;
  for (int corner = 1; corner < 4; ++corner)
  {
    if (image.Near(left + corner % 2, top + corner / 2) > image.Near(x, y))
    {
      x = left + corner % 2;
      y = top + corner / 2;
    }
  }
  const float around = (image.Near(x - 1, y) + image.Near(x + 1, y) + image.Near(x, y - 1) + image.Near(x, y + 1)) / 4;
  return { image.Near(x, y) - around, image.Near(x, y) - detail.At({ x * spacing.x, y * spacing.y }) };
}
} // namespace

SpotDescriptor
DescribeSpot(const ScaleSpace & space, Pixels image, Spacing spacing, const Peak & peak)
{
  const Point                    at = peak.position;
  const std::array<SpotPatch, 3> patches{
    { { space.Detail(), at }, { space.Smoothed(1), at }, { space.Smoothed(2), at } }
  };

  // Turned so that the tissue's slope lies in one octant, whichever way the image was stored.
  const SpotPatch & widest = patches.back();
  const bool        steep = std::abs(widest.slopeY) > std::abs(widest.slopeX);
  const int         stepX = (widest.slopeX < 0 ? -1 : 1) * (steep ? SpotPatchSide : 1);
  const int         stepY = (widest.slopeY < 0 ? -1 : 1) * (steep ? 1 : SpotPatchSide);

  SpotDescriptor                        descriptor;
  std::array<float, ScaleSpace::Scales> noise{};
  float *                               next = descriptor.data();
  for (int scale = 0; scale < ScaleSpace::Scales; ++scale, next += SpotPatchSide * SpotPatchSide)
  {
    noise[scale] = static_cast<float>(space.Noise(scale, at));
    const float gain = 1 / noise[scale];
    float *     middle = next + SpotPatchSide * SpotPatchSide / 2;
    for (int y = 0; y < SpotPatchSide; ++y)
    {
      for (int x = 0; x < SpotPatchSide; ++x)
      {
        middle[(x - PatchRadius) * stepX + (y - PatchRadius) * stepY] = gain * patches[scale].values[y][x];
      }
    }
  }
  for (const float sharpness : PixelSharpness(space.Detail(), image, spacing, at))
  {
    *next++ = sharpness / noise[0] / 2;
  }
  *next++ = static_cast<float>(peak.strength);
  Squash(descriptor.data(), static_cast<int>(next - descriptor.data()));

  // Beyond the range of pixel sizes and noise that it was fitted on, the network is given the nearest within it.
  *next++ = static_cast<float>(std::clamp(std::log2(spacing.x * spacing.y / 0.01) / 2, -1.4, 1.0));
  for (int scale = 1; scale < ScaleSpace::Scales; ++scale)
  {
    *next++ = std::clamp(2 * std::log(noise[scale] / noise[scale - 1]), -2.0F, 3.0F);
  }
  for (int scale = 0; scale < ScaleSpace::Scales; ++scale)
  {
    *next++ = peak.scale == scale ? 1 : 0;
  }
  return descriptor;
}

bool
IsOvershadowed(const Peak & peak, const SpotDescriptor & descriptor)
{
  constexpr int cells = SpotPatchSide * SpotPatchSide;
  const float * widest = &descriptor[(ScaleSpace::Scales - 1) * cells];
  auto          huge = static_cast<float>(6 * peak.strength);
  Squash(&huge, 1);
  return peak.strength < 5 && *std::min_element(widest, widest + cells) < -huge;
}
} // namespace microcalc
