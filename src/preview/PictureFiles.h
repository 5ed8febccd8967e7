#ifndef microcalc_PictureFiles_h
#define microcalc_PictureFiles_h

#include <cstdint>
#include <string>

/** RGB pixels, top row first, as the bytes of a file. */
namespace microcalc
{
std::string
EncodePng(const std::uint8_t * pixels, int width, int height);

std::string
EncodeJpeg(const std::uint8_t * pixels, int width, int height, int quality);

std::string
DataUrl(const std::string & mediaType, const std::string & bytes);
} // namespace microcalc

#endif
