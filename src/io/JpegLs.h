#ifndef microcalc_JpegLs_h
#define microcalc_JpegLs_h

#include <cstddef>
#include <string_view>

namespace microcalc
{
/** Decodes one grey frame into words of 1 or 2 bytes. False if it is damaged, or is not of this size. */
bool
DecodeJpegLs(std::string_view bytes, unsigned width, unsigned height, unsigned bytesPerWord, char * words);
} // namespace microcalc

#endif
