#include "io/Jpeg2000.h"

#include MICROCALC_OPENJPEG_HEADER

#include <algorithm>
#include <memory>
#include <sstream>

namespace microcalc
{
namespace
{
template <typename T>
using OpenJpegPointer = std::unique_ptr<T, void (*)(T *)>;

OpenJpegPointer<opj_stream_t>
OpenJpegStream(std::stringbuf & source, std::size_t size)
{
  OpenJpegPointer<opj_stream_t> stream(opj_stream_default_create(OPJ_TRUE), opj_stream_destroy);
  opj_stream_set_user_data(stream.get(), &source, nullptr);
  opj_stream_set_user_data_length(stream.get(), size);
  opj_stream_set_read_function(stream.get(), [](void * to, OPJ_SIZE_T wanted, void * from) {
    const auto count = static_cast<std::stringbuf *>(from)->sgetn(static_cast<char *>(to), wanted);
    return static_cast<OPJ_SIZE_T>(count > 0 ? count : -1);
  });
  opj_stream_set_skip_function(stream.get(), [](OPJ_OFF_T count, void * from) -> OPJ_OFF_T {
    return static_cast<std::stringbuf *>(from)->pubseekoff(count, std::ios::cur, std::ios::in) < 0 ? -1 : count;
  });
  opj_stream_set_seek_function(stream.get(), [](OPJ_OFF_T position, void * from) -> OPJ_BOOL {
    return static_cast<std::stringbuf *>(from)->pubseekpos(position, std::ios::in) >= 0;
  });
  return stream;
}
} // namespace

bool
DecodeJpeg2000(std::string_view bytes, unsigned width, unsigned height, int threads, std::uint16_t * words)
{
  // DICOM allows only the bare codestream, but some writers put a whole JP2 file there.
  const OpenJpegPointer<opj_codec_t> codec(
    opj_create_decompress(bytes.starts_with("\xFF\x4F") ? OPJ_CODEC_J2K : OPJ_CODEC_JP2), opj_destroy_codec);
  opj_dparameters_t parameters;
  opj_set_default_decoder_parameters(&parameters);
  opj_setup_decoder(codec.get(), &parameters);
  if (threads > 1)
  {
    opj_codec_set_threads(codec.get(), threads);
  }

  std::stringbuf                     source(std::string(bytes), std::ios::in);
  const auto                         stream = OpenJpegStream(source, bytes.size());
  opj_image_t *                      header = nullptr;
  const bool                         parsed = opj_read_header(stream.get(), codec.get(), &header) != 0;
  const OpenJpegPointer<opj_image_t> image(header, opj_image_destroy);
  if (!parsed || image->numcomps != 1 || image->comps->w != width || image->comps->h != height ||
      image->comps->prec > 16 || opj_decode(codec.get(), stream.get(), image.get()) == 0 ||
      image->comps->data == nullptr)
  {
    return false;
  }
  std::copy_n(image->comps->data, std::size_t{ width } * height, words);
  return true;
}

bool
IsIrreversibleJpeg2000(std::string_view bytes)
{
  // The main header's COD segment, of 12 bytes or a few more, names the transform (ISO/IEC 15444-1, A.6.1).
  const std::size_t at = bytes.substr(0, 1024).find(std::string_view("\xFF\x52\x00", 3));
  return at != std::string_view::npos && at + 13 < bytes.size() && bytes[at + 13] == 0;
}
} // namespace microcalc
