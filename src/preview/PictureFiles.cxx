#include "preview/PictureFiles.h"

#include "microcalc/Error.h"

#include <cstdio>
#include <cstdlib>

#include <itk_jpeg.h>
#include <itk_png.h>
#include <itksys/Base64.h>

namespace microcalc
{
namespace
{
/** libjpeg and libjpeg-turbo count bytes in different types. */
template <typename TSize>
TSize
ZeroSize(void (*)(j_compress_ptr, unsigned char **, TSize *))
{
  return 0;
}
} // namespace

std::string
EncodePng(const std::uint8_t * pixels, int width, int height)
{
  std::string bytes;
  const auto  append = [](png_structp from, png_bytep data, std::size_t size) {
    static_cast<std::string *>(png_get_io_ptr(from))->append(reinterpret_cast<const char *>(data), size);
  };
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop   info = png_create_info_struct(png);
  png_set_write_fn(png, &bytes, append, [](png_structp) {});
  png_set_IHDR(png,
               info,
               width,
               height,
               8,
               PNG_COLOR_TYPE_RGB,
               PNG_INTERLACE_NONE,
               PNG_COMPRESSION_TYPE_BASE,
               PNG_FILTER_TYPE_BASE);
  png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
  png_set_compression_level(png, 1); // Higher levels take longer than the analysis.
  png_write_info(png, info);
  for (int row = 0; row < height; ++row)
  {
    png_write_row(png, pixels + std::size_t{ 3 } * width * row);
  }
  png_write_end(png, info);
  png_destroy_write_struct(&png, &info);
  return bytes;
}

std::string
EncodeJpeg(const std::uint8_t * pixels, int width, int height, int quality)
{
  jpeg_error_mgr       errors{};
  jpeg_compress_struct jpeg{};
  jpeg.err = jpeg_std_error(&errors);
  errors.error_exit = [](j_common_ptr) { throw Error("a picture is too large for a JPEG file."); };
  jpeg_create_compress(&jpeg);
  unsigned char * buffer = nullptr;
  auto            size = ZeroSize(jpeg_mem_dest);
  jpeg_mem_dest(&jpeg, &buffer, &size);
  jpeg.image_width = width;
  jpeg.image_height = height;
  jpeg.input_components = 3;
  jpeg.in_color_space = JCS_RGB;
  jpeg_set_defaults(&jpeg);
  jpeg_set_quality(&jpeg, quality, TRUE);
  jpeg_start_compress(&jpeg, TRUE);
  while (jpeg.next_scanline < jpeg.image_height)
  {
    auto * row = const_cast<std::uint8_t *>(pixels) + std::size_t{ 3 } * width * jpeg.next_scanline;
    jpeg_write_scanlines(&jpeg, &row, 1);
  }
  jpeg_finish_compress(&jpeg);
  jpeg_destroy_compress(&jpeg);
  std::string bytes(reinterpret_cast<const char *>(buffer), size);
  std::free(buffer);
  return bytes;
}

std::string
DataUrl(const std::string & mediaType, const std::string & bytes)
{
  std::string text(bytes.size() / 3 * 4 + 4, '\0');
  text.resize(itksysBase64_Encode(reinterpret_cast<const unsigned char *>(bytes.data()),
                                  bytes.size(),
                                  reinterpret_cast<unsigned char *>(text.data()),
                                  0));
  return "data:" + mediaType + ";base64," + text;
}
} // namespace microcalc
