#ifndef microcalc_Jpeg2000_h
#define microcalc_Jpeg2000_h

#include <cstdint>
#include <string_view>

namespace microcalc
{
/** Decodes a grey JPEG 2000 stream of a known size to 16-bit words, in two's complement if it is signed.
 * Returns whether the stream was whole and of that size. */
bool
DecodeJpeg2000(std::string_view bytes, unsigned width, unsigned height, int threads, std::uint16_t * words);

/** Whether a stream uses the 9/7 wavelet, which always loses something. */
bool
IsIrreversibleJpeg2000(std::string_view bytes);
} // namespace microcalc

#endif
