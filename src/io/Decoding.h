#ifndef microcalc_Decoding_h
#define microcalc_Decoding_h

#include "microcalc/Reading.h"

#include <algorithm>
#include <array>
#include <cstring>

/** What the decoders share. Their errors leave the file's name to the caller. */
namespace microcalc
{

constexpr const char * LossyNote = "The image has lossy compression, which can erase faint calcifications.";

/** Whether a mammogram could have this spacing. */
bool
IsPlausible(Spacing spacing);

/** With its pixels unset. Throws Error for a size of zero or past the limit. */
Image::Pointer
NewImage(std::uint64_t width, std::uint64_t height, std::uint64_t slices = 1);

/** Where in an image's own buffer to put narrower pixels for ConvertPixels(), which saves a second buffer. */
inline char *
StagingArea(Image & image, std::size_t bytesPerPixel)
{
  const std::size_t count = image.GetBufferedRegion().GetNumberOfPixels();
  return reinterpret_cast<char *>(image.GetBufferPointer()) + count * (sizeof(float) - bytesPerPixel);
}

/** Sets each pixel to convert(its components). The source may be the image's StagingArea(). */
template <typename TComponent, typename TConvert>
void
ConvertPixels(const char * source, unsigned components, Image & image, const TConvert & convert)
{
  const std::size_t            count = image.GetBufferedRegion().GetNumberOfPixels();
  float * const                pixels = image.GetBufferPointer();
  std::array<TComponent, 4096> batch;
  const std::size_t            step = batch.size() / components;
  for (std::size_t first = 0; first < count; first += step)
  {
    const std::size_t size = std::min(step, count - first);
    std::memcpy(batch.data(), source + first * components * sizeof(TComponent), size * components * sizeof(TComponent));
    for (std::size_t index = 0; index < size; ++index)
    {
      pixels[first + index] = convert(&batch[index * components]);
    }
  }
}
} // namespace microcalc

#endif
