#include "io/Decoding.h"

#include "microcalc/Buffer.h"

namespace microcalc
{
bool
IsPlausible(Spacing spacing)
{
  constexpr double finestMm = 0.005; // Anything finer is in other units.
  return spacing.x >= finestMm && spacing.y >= finestMm && spacing.x < SpacingLimitMm && spacing.y < SpacingLimitMm;
}

Image::Pointer
NewImage(std::uint64_t width, std::uint64_t height, std::uint64_t slices)
{
  const std::string size = std::to_string(width) + " x " + std::to_string(height) + " pixels";
  if (width == 0 || height == 0 || slices == 0)
  {
    throw Error("is damaged: it has " + size + ". Copy or export it again.");
  }
  if (width > PixelLimit / height / slices)
  {
    throw Error("has " + size + ", over the limit of " + std::to_string(PixelLimit / 1'000'000) +
                " million. Crop it, or scan it more coarsely.");
  }
  auto image = Image::New();
  image->SetRegions(Image::SizeType{ { width, height, slices } });
  AllocatePixels(*image);
  return image;
}
} // namespace microcalc
