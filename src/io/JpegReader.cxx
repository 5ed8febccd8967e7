#include "io/JpegReader.h"

#include <array>
#include <cstdio>
#include <memory>

#include <itk_jpeg.h>

namespace microcalc
{
namespace
{
[[noreturn]] void
ThrowJpegError(j_common_ptr state)
{
  std::array<char, JMSG_LENGTH_MAX> message{};
  state->err->format_message(state, message.data());
  itkGenericExceptionMacro(<< message.data());
}

/** libjpeg only warns of lost data, and makes up the pixels. */
void
ThrowJpegWarning(j_common_ptr state, int level)
{
  if (level < 0 && state->err->msg_code != JWRN_JFIF_MAJOR && state->err->msg_code != JWRN_NOT_SEQUENTIAL)
  {
    ThrowJpegError(state);
  }
}

/** Calls `use` with the decoder of a file whose header is read. */
template <typename TUse>
void
WithJpegDecoder(const std::string & path, const TUse & use)
{
  const std::unique_ptr<std::FILE, int (*)(std::FILE *)> file(std::fopen(path.c_str(), "rb"), std::fclose);
  if (!file)
  {
    itkGenericExceptionMacro("it cannot be opened");
  }
  jpeg_error_mgr         errors{};
  jpeg_decompress_struct state{};
  state.err = jpeg_std_error(&errors);
  errors.error_exit = ThrowJpegError;
  errors.emit_message = ThrowJpegWarning;
  jpeg_create_decompress(&state);
  const std::unique_ptr<jpeg_decompress_struct, void (*)(j_decompress_ptr)> owner(&state, jpeg_destroy_decompress);
  jpeg_stdio_src(&state, file.get());
  jpeg_read_header(&state, TRUE);
  state.out_color_space = state.num_components == 1 ? JCS_GRAYSCALE : JCS_RGB;
  jpeg_calc_output_dimensions(&state);
  use(state);
}
} // namespace

void
JpegReader::ReadImageInformation()
{
  WithJpegDecoder(m_FileName, [&](const jpeg_decompress_struct & state) {
    SetNumberOfDimensions(2);
    SetDimensions(0, state.output_width);
    SetDimensions(1, state.output_height);
    SetNumberOfComponents(state.output_components);
    SetComponentType(IOComponentEnum::UCHAR);
  });
}

void
JpegReader::Read(void * buffer)
{
  WithJpegDecoder(m_FileName, [&](jpeg_decompress_struct & state) {
    const std::size_t rowBytes = std::size_t{ state.output_width } * state.output_components;
    if (rowBytes * state.output_height != static_cast<std::size_t>(GetImageSizeInBytes()))
    {
      itkGenericExceptionMacro("it changed while it was read");
    }
    jpeg_start_decompress(&state);
    while (state.output_scanline < state.output_height)
    {
      JSAMPROW row = static_cast<JSAMPLE *>(buffer) + state.output_scanline * rowBytes;
      jpeg_read_scanlines(&state, &row, 1);
    }
    jpeg_finish_decompress(&state);
  });
}
} // namespace microcalc
