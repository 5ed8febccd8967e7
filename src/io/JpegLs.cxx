#include "io/JpegLs.h"

#include <charls/charls.h>

namespace microcalc
{
bool
DecodeJpegLs(std::string_view bytes, unsigned width, unsigned height, unsigned bytesPerWord, char * words)
try
{
  charls::jpegls_decoder decoder;
  decoder.source(bytes.data(), bytes.size()).read_header();
  const std::size_t size = std::size_t{ width } * height * bytesPerWord;
  const auto &      frame = decoder.frame_info();
  if (frame.width != width || frame.height != height || frame.component_count != 1 ||
      decoder.destination_size() != size)
  {
    return false;
  }
  decoder.decode(words, size);
  return true;
}
catch (const charls::jpegls_error &)
{
  return false;
}
} // namespace microcalc
