#include "microcalc/Reading.h"

#include "io/Content.h"
#include "io/DicomHeader.h"
#include "io/DicomPixels.h"
#include "io/Inspection.h"
#include "io/ItkReader.h"
#include "microcalc/detail/ItkBridge.h"
#include "support/Pattern.h"
#include "support/Text.h"

#include <sstream>

namespace microcalc
{
namespace
{
void
SetSpacing(Mammogram & mammogram, const StatedSpacing & stated)
{
  auto spacing = mammogram.image->GetSpacing();
  spacing[0] = stated.spacing.x;
  spacing[1] = stated.spacing.y;
  mammogram.image->SetSpacing(spacing);
  mammogram.spacingRule = stated.rule;
}

void
RequireMammogram(const ImageHeader & header)
{
  if (!header.damage.empty())
  {
    throw Error(header.damage);
  }
  if (!header.whySkipped.empty())
  {
    throw NotAMammogram(header.whySkipped);
  }
}

/** With no polarity, it gives the stored values of any kind of image. */
Mammogram
ReadDicom(const std::filesystem::path & path, const ReadOptions & options, std::optional<Polarity> polarity)
{
  DicomFile         file(path);
  const ImageHeader header = polarity ? DescribeHeader(file) : ImageHeader();
  RequireMammogram(header);
  Mammogram mammogram = ReadDicomPixels(file, polarity);
  mammogram.side = header.side;
  mammogram.view = header.view;
  mammogram.kind = header.kind;
  if (header.kind == ImageKind::Synthetic)
  {
    AddSentence(mammogram.note, "This is a synthetic 2D view. The scores have not been measured on any real one.");
  }
  TakeGeometry(file, mammogram);
  try
  {
    if (const auto stated = SpacingOf(file))
    {
      SetSpacing(mammogram, *stated);
    }
  }
  catch (const Error &)
  {
    if (options.needsSpacing && !options.spacing)
    {
      throw;
    }
  }
  return mammogram;
}

/** Leaves in the first image a value for each colour, and 0 where the picture is black or transparent. */
void
MergeColours(const std::vector<Image::Pointer> & channels)
{
  if (channels.size() < 2)
  {
    return;
  }
  const std::size_t   count = channels[0]->GetPixelContainer()->Size();
  float * const       values = channels[0]->GetBufferPointer();
  const float * const alpha = channels.size() % 2 == 0 ? channels.back()->GetBufferPointer() : nullptr;
  for (std::size_t pixel = 0; pixel < count && channels.size() > 2; ++pixel)
  {
    values[pixel] = std::ceil((299 * values[pixel] + 587 * channels[1]->GetBufferPointer()[pixel] +
                               114 * channels[2]->GetBufferPointer()[pixel]) /
                              1000);
  }
  if (alpha == nullptr)
  {
    return;
  }
  const auto [clear, opaque] = std::minmax_element(alpha, alpha + count);
  const float half = (*clear + *opaque) / 2;
  bool        isBlack = true;
  for (std::size_t pixel = 0; pixel < count && *clear < *opaque; ++pixel)
  {
    values[pixel] = alpha[pixel] > half ? values[pixel] : 0;
    isBlack = isBlack && values[pixel] == 0;
  }
  if (isBlack && *clear < *opaque)
  {
    std::transform(alpha, alpha + count, values, [half](float value) { return value > half ? 1.0F : 0.0F; });
  }
}

void
ResolveSpacing(Mammogram & mammogram, const ReadOptions & options)
{
  const Spacing stated = PixelSpacing(*mammogram.image);
  if (options.spacing && (options.overrideSpacing || !IsPlausible(stated)))
  {
    if (!IsPlausible(*options.spacing))
    {
      throw Error("was given a spacing that no mammogram has. Give it in millimetres, such as 0.07.");
    }
    SetSpacing(mammogram, { *options.spacing, GivenSpacingRule });
  }
  else if (!IsPlausible(stated))
  {
    if (options.needsSpacing)
    {
      std::ostringstream message;
      if (mammogram.spacingRule.empty())
      {
        message << "states no pixel spacing that can be trusted.";
      }
      else
      {
        message << "states a spacing of " << stated.x << " x " << stated.y << " mm, which no mammogram has.";
      }
      throw Error(message.str() + " Give it in millimetres with --spacing, such as --spacing 0.07.");
    }
    mammogram.spacingRule.clear();
  }
}

} // namespace

Spacing
ParseSpacing(const std::string & text)
{
  // Every spacing is below 1, so a comma after a leading zero is a decimal one.
  static const Pattern decimalComma(R"((^|[^\d.])0,)");
  static const Pattern separator(R"([,;x\\]|mm)");
  std::istringstream   numbers(separator.Replace(decimalComma.Replace(text.substr(0, 100), "$1 0."), " "));
  Spacing              spacing;
  numbers >> spacing.x;
  spacing.y = spacing.x;
  if (numbers && !numbers.eof() && !(numbers >> std::ws).eof())
  {
    numbers >> spacing.y;
  }
  if (std::string rest; !numbers || numbers >> rest || !IsPlausible(spacing))
  {
    throw Error("'" + text + "' is not a spacing: give one or two numbers of millimetres from 0.005 to under 0.5, " +
                "such as 0.07.");
  }
  return spacing;
}

Mammogram
ReadMammogram(const std::filesystem::path & path, const ReadOptions & options)
{
  return NamingFile(path, [&] {
    const Format & format = DetectFormat(path);
    const bool     isDicom = format.newIO == nullptr;
    const bool     automatic = options.polarity == Polarity::Auto;
    Mammogram mammogram = isDicom ? ReadDicom(path, options, options.polarity) : ReadWithItk(path, format, automatic);
    mammogram.path = path;
    if (options.refuseMasks && !options.spacing && !IsPlausible(PixelSpacing(*mammogram.image)))
    {
      RequireContinuousTone(*mammogram.image);
    }
    ResolveSpacing(mammogram, options);
    // DICOM's values were turned the given way as they were decoded.
    ResolvePolarity(mammogram, isDicom && !automatic ? Polarity::Bright : options.polarity);
    return mammogram;
  });
}

Mammogram
ReadStoredValues(const std::filesystem::path & path, const ReadOptions & options, std::vector<Image::Pointer> * layers)
{
  return NamingFile(path, [&] {
    const Format & format = DetectFormat(path);
    Components     file = format.newIO != nullptr ? ReadComponentsWithItk(path, format)
                                                  : Components{ ReadDicom(path, options, std::nullopt), {} };
    if (file.areColours || file.images.empty())
    {
      MergeColours(file.images);
      file.images = { file.first.image };
    }
    file.first.path = path;
    if (layers != nullptr)
    {
      *layers = std::move(file.images);
    }
    else if (file.images.size() > 1 || file.first.image->GetBufferedRegion().GetSize(2) > 1)
    {
      throw Error("has several slices or layers. Save one as an image of its own.");
    }
    ResolveSpacing(file.first, options);
    return file.first;
  });
}

BinaryImage
ReadBinaryImage(const std::filesystem::path & path, const ReadOptions & options)
{
  BinaryImage binary{ nullptr, ReadStoredValues(path, options) };
  Image &     image = *binary.source.image;
  if (DetectFormat(path).name == "JPEG")
  {
    // Ringing around a mask's edge is not part of it.
    float * const first = image.GetBufferPointer();
    float * const last = first + image.GetPixelContainer()->Size();
    const float   half = *std::max_element(first, last) / 2;
    std::replace_if(first, last, [half](float value) { return value < half; }, 0.0F);
  }
  binary.mask = MaskOf(RunsOf(image), image);
  binary.mask->SetMetaDataDictionary(image.GetMetaDataDictionary());
  return binary;
}

ImageHeader
InspectHeader(const std::filesystem::path & path)
{
  return NamingFile(path, [&] {
    if (DetectFormat(path).newIO != nullptr)
    {
      return ImageHeader{};
    }
    DicomFile file(path);
    return DescribeHeader(file);
  });
}

ImageHeader
ReadHeader(const std::filesystem::path & path)
{
  ImageHeader header = InspectHeader(path);
  NamingFile(path, [&] { RequireMammogram(header); });
  return header;
}

Mammogram
ReadGrid(const std::filesystem::path & path, int width, int height, Spacing spacing)
{
  Mammogram grid;
  grid.image = Image::New();
  if (std::error_code ignored; std::filesystem::is_regular_file(path, ignored))
  {
    const Format & format = NamingFile(path, [&] { return std::cref(DetectFormat(path)); });
    if (format.hasGeometry)
    {
      grid = ReadStoredValues(path, AnySpacing);
    }
    else if (format.newIO == nullptr)
    {
      DicomFile file(path);
      TakeGeometry(file, grid);
    }
  }
  grid.image->SetRegions(Image::SizeType{ { itk::SizeValueType(width), itk::SizeValueType(height), 1 } });
  SetSpacing(grid, { spacing, "" });
  return grid;
}
} // namespace microcalc
