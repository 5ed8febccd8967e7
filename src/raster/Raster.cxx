#include "raster/Raster.h"

#include <vtkBase64Utilities.h>
#include <vtkFreeTypeTools.h>
#include <vtkImageData.h>
#include <vtkJPEGWriter.h>
#include <vtkNew.h>
#include <vtkPointData.h>
#include <vtkTextProperty.h>
#include <vtkUnsignedCharArray.h>
#include <vtk_png.h>
#include <vtk_utf8.h>

namespace microcalc
{
namespace
{
Glyphs
RenderText(const std::string & text, int size, int alignment, double degrees)
{
  vtkNew<vtkTextProperty> property;
  property->SetFontSize(size);
  property->SetJustification(alignment);
  property->SetVerticalJustificationToCentered();
  property->SetOrientation(degrees);

  std::string valid;
  utf8::replace_invalid(text.begin(), text.end(), std::back_inserter(valid), '?');
  // FreeType directly: vtkTextRenderer would read text between dollar signs as a formula.
  vtkNew<vtkImageData> image;
  vtkFreeTypeTools::GetInstance()->RenderString(property, valid, 72, image);

  const int *  extent = image->GetExtent();
  const auto * rgba = static_cast<const std::uint8_t *>(image->GetScalarPointer());
  Glyphs       glyphs{ extent[0], extent[2], extent[1] - extent[0] + 1, {} };
  for (vtkIdType pixel = 0; pixel < image->GetNumberOfPoints(); ++pixel)
  {
    glyphs.opacities.push_back(rgba[4 * pixel + 3]);
  }
  return glyphs;
}

/** Not by vtkPNGWriter, which tries five filters on each row and so takes twice as long. */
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
  for (int row = height - 1; row >= 0; --row)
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
  vtkNew<vtkUnsignedCharArray> values;
  values->SetNumberOfComponents(3);
  values->SetArray(const_cast<std::uint8_t *>(pixels), vtkIdType{ 3 } * width * height, 1);
  vtkNew<vtkImageData> image;
  image->SetDimensions(width, height, 1);
  image->GetPointData()->SetScalars(values);

  vtkNew<vtkJPEGWriter> writer;
  writer->SetQuality(quality);
  writer->ProgressiveOff();
  writer->SetInputData(image);
  writer->WriteToMemoryOn();
  writer->Write();
  vtkUnsignedCharArray * bytes = writer->GetResult();
  return { reinterpret_cast<const char *>(bytes->GetPointer(0)), static_cast<std::size_t>(bytes->GetNumberOfValues()) };
}

std::string
EncodeBase64(const std::string & bytes)
{
  std::string text(bytes.size() / 3 * 4 + 4, '\0');
  text.resize(vtkBase64Utilities::Encode(reinterpret_cast<const unsigned char *>(bytes.data()),
                                         bytes.size(),
                                         reinterpret_cast<unsigned char *>(text.data())));
  return text;
}
} // namespace
} // namespace microcalc

const microcalc::Raster microcalcRaster{ microcalc::RenderText,
                                         microcalc::EncodePng,
                                         microcalc::EncodeJpeg,
                                         microcalc::EncodeBase64 };
