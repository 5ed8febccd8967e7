#include "simulation/Artefacts.h"

namespace microcalc
{
namespace
{
float &
PixelNear(View<float> image, Point at)
{
  return image.Near(static_cast<int>(std::lround(at.x)), static_cast<int>(std::lround(at.y)));
}

Point
Scattered(Point around, double pixels, RandomSampler & random)
{
  const double angle = random.Between(0, FullTurn);
  return Towards(around, angle, pixels * std::sqrt(random.Uniform()));
}
} // namespace

void
AddDust(View<float> image, double pitch, Point around, double height, RandomSampler & random)
{
  for (int speck = random.Count(3, 7); speck > 0; --speck)
  {
    Point        at = Scattered(around, 6 / pitch, random);
    const double heading = random.Between(0, FullTurn);
    const double brightness = height * random.Scale(0.5, 2);
    for (int pixel = random.Count(1, std::max(1, static_cast<int>(0.2 / pitch))); pixel > 0; --pixel)
    {
      PixelNear(image, at) += static_cast<float>(brightness);
      at = Towards(at, heading + 0.6 * random.Normal(), 1);
    }
  }
}

void
AddScannerLine(View<float> image, Point through, double height, double wavering, RandomSampler & random)
{
  const bool upright = random.Happens(0.5);
  double     waver = 0;
  for (int along = 0; along < (upright ? image.height : image.width); ++along)
  {
    waver = 0.8 * waver + 0.6 * random.Normal();
    PixelNear(image, upright ? Point{ through.x, 1.0 * along } : Point{ 1.0 * along, through.y }) +=
      static_cast<float>(height * std::max(0.0, 1 + wavering * waver));
  }
}

void
AddDeadPixels(View<float> image, double pitch, Point around, double height, RandomSampler & random)
{
  for (int pixel = random.Count(4, 8); pixel > 0; --pixel)
  {
    const double stuck = random.Happens(0.7) ? height : -height;
    PixelNear(image, Scattered(around, 4 / pitch, random)) += static_cast<float>(stuck);
  }
}
} // namespace microcalc
