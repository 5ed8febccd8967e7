#include "preview/Canvas.h"

#include "support/Files.h"

#include <vtkFreeTypeTools.h>
#include <vtkImageData.h>
#include <vtkJPEGWriter.h>
#include <vtkNew.h>
#include <vtkPNGWriter.h>
#include <vtkPointData.h>
#include <vtkTextProperty.h>
#include <vtkUnsignedCharArray.h>
#include <vtk_utf8.h>

#include <algorithm>
#include <cmath>

namespace microcalc
{
Canvas::Canvas(int width, int height, Colour background)
  : m_Width(width)
  , m_Height(height)
  , m_Pixels(static_cast<std::size_t>(width) * height, background)
{}

void
Canvas::Blend(int x, int y, Colour colour, double opacity)
{
  if (x < 0 || y < 0 || x >= m_Width || y >= m_Height)
  {
    return;
  }
  Colour & pixel = m_Pixels[static_cast<std::size_t>(m_Height - 1 - y) * m_Width + x];
  if (opacity >= 1)
  {
    pixel = colour;
    return;
  }
  for (std::size_t channel = 0; channel < pixel.size(); ++channel)
  {
    pixel[channel] = std::lround(pixel[channel] + opacity * (colour[channel] - pixel[channel]));
  }
}

void
Canvas::Fill(int x, int y, int width, int height, Colour colour, double opacity)
{
  for (int row = y; row < y + height; ++row)
  {
    for (int column = x; column < x + width; ++column)
    {
      Blend(column, row, colour, opacity);
    }
  }
}

void
Canvas::Line(Point from, Point to, Colour colour, double thickness)
{
  const double reach = (thickness + 1) / 2;
  const Point  step{ to.x - from.x, to.y - from.y };
  const double squaredLength = std::max(step.x * step.x + step.y * step.y, 1e-12);
  const int    left = std::clamp<double>(std::min(from.x, to.x) - reach, 0, m_Width);
  const int    right = std::clamp<double>(std::max(from.x, to.x) + reach, -1, m_Width - 1);
  const int    top = std::clamp<double>(std::min(from.y, to.y) - reach, 0, m_Height);
  const int    bottom = std::clamp<double>(std::max(from.y, to.y) + reach, -1, m_Height - 1);
  for (int y = top; y <= bottom; ++y)
  {
    for (int x = left; x <= right; ++x)
    {
      const double along = std::clamp(((x - from.x) * step.x + (y - from.y) * step.y) / squaredLength, 0.0, 1.0);
      const double cover = reach - std::hypot(x - from.x - along * step.x, y - from.y - along * step.y);
      if (cover > 0)
      {
        Blend(x, y, colour, cover);
      }
    }
  }
}

void
Canvas::Frame(Point corner, Point opposite, Colour colour, double thickness)
{
  Line(corner, { opposite.x, corner.y }, colour, thickness);
  Line({ opposite.x, corner.y }, opposite, colour, thickness);
  Line(opposite, { corner.x, opposite.y }, colour, thickness);
  Line({ corner.x, opposite.y }, corner, colour, thickness);
}

void
Canvas::Text(Point at, const std::string & text, const TextStyle & style)
{
  if (text.empty())
  {
    return;
  }
  vtkNew<vtkTextProperty> property;
  property->SetFontSize(style.size);
  property->SetJustification(static_cast<int>(style.align));
  property->SetVerticalJustificationToCentered();
  property->SetOrientation(style.upwards ? 90 : 0);

  std::string valid;
  utf8::replace_invalid(text.begin(), text.end(), std::back_inserter(valid), '?');
  // FreeType directly: vtkTextRenderer would read text between dollar signs as a formula.
  vtkNew<vtkImageData> glyphs;
  vtkFreeTypeTools::GetInstance()->RenderString(property, valid, 72, glyphs);

  const int *  extent = glyphs->GetExtent();
  const int    stride = extent[1] - extent[0] + 1;
  const auto * rgba = static_cast<const std::uint8_t *>(glyphs->GetScalarPointer());
  for (int y = extent[2]; y <= extent[3]; ++y)
  {
    for (int x = extent[0]; x <= extent[1]; ++x)
    {
      if (const int alpha = rgba[4 * ((y - extent[2]) * stride + x - extent[0]) + 3]; alpha != 0)
      {
        Blend(std::lround(at.x) + x, std::lround(at.y) - y, style.colour, alpha / 255.0);
      }
    }
  }
}

void
Canvas::Paste(int x, int y, const Canvas & picture)
{
  auto pixel = picture.m_Pixels.begin();
  for (int row = picture.m_Height - 1; row >= 0; --row)
  {
    for (int column = 0; column < picture.m_Width; ++column)
    {
      Blend(x + column, y + row, *pixel++);
    }
  }
}

template <typename TWriter>
std::string
Canvas::Encode(TWriter * writer) const
{
  vtkNew<vtkUnsignedCharArray> values;
  values->SetNumberOfComponents(3);
  values->SetArray(const_cast<std::uint8_t *>(m_Pixels.front().data()), 3 * m_Pixels.size(), 1);
  vtkNew<vtkImageData> image;
  image->SetDimensions(m_Width, m_Height, 1);
  image->GetPointData()->SetScalars(values);

  writer->SetInputData(image);
  writer->WriteToMemoryOn();
  writer->Write();
  vtkUnsignedCharArray * bytes = writer->GetResult();
  return { reinterpret_cast<const char *>(bytes->GetPointer(0)), static_cast<std::size_t>(bytes->GetNumberOfValues()) };
}

std::string
Canvas::Png() const
{
  vtkNew<vtkPNGWriter> writer;
  writer->SetCompressionLevel(1); // Higher levels take longer than the analysis.
  return Encode(writer.Get());
}

std::string
Canvas::Jpeg() const
{
  vtkNew<vtkJPEGWriter> writer;
  writer->SetQuality(92);
  writer->ProgressiveOff();
  return Encode(writer.Get());
}

void
Canvas::Save(const std::filesystem::path & path) const
{
  WriteFileAtomically(path, Png());
}
} // namespace microcalc
