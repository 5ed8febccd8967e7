#ifndef microcalc_ImageWriter_h
#define microcalc_ImageWriter_h

#include "microcalc/Mammogram.h"

#include <cstdint>
#include <filesystem>

namespace microcalc
{
enum class PixelKind : std::uint8_t
{
  Binary,
  Float
};

/** Throws Error if the path is the input's, or names no format that holds such pixels exactly.
 * WriteImage() does the same; call this before the work. */
void
CheckImageOutput(const std::filesystem::path & path, PixelKind kind, const std::filesystem::path & input);

/** Writes an image whole or not at all, with as many dimensions as its source's file had. Throws Error.
 * NRRD and MetaImage also keep the strings of the image's metadata dictionary. */
void
WriteImage(const std::filesystem::path & path, const Image & image, const Mammogram & source, bool compress = false);

void
WriteImage(const std::filesystem::path & path, const Mask & mask, const Mammogram & source, bool compress = false);
} // namespace microcalc

#endif
