#include "microcalc/Reading.h"

#include "io/DicomHeader.h"
#include "io/DicomPixels.h"
#include "io/ItkReader.h"
#include "microcalc/Buffer.h"

#include <regex>
#include <sstream>

namespace microcalc
{
namespace
{
/** Puts the file's name before any error, and keeps the error's kind. */
template <typename TRead>
auto
NamingFile(const std::filesystem::path & path, const TRead & read)
{
  const std::string prefix = path.string() + ": ";
  try
  {
    return read();
  }
  catch (const NotAMammogram & error)
  {
    throw NotAMammogram(prefix + error.what());
  }
  catch (const NotAnImage & error)
  {
    throw NotAnImage(prefix + error.what());
  }
  catch (const Error & error)
  {
    throw Error(prefix + error.what());
  }
}

void
SetSpacing(Mammogram & mammogram, const StatedSpacing & stated)
{
  auto spacing = mammogram.image->GetSpacing();
  spacing[0] = stated.spacing.x;
  spacing[1] = stated.spacing.y;
  mammogram.image->SetSpacing(spacing);
  mammogram.spacingRule = stated.rule;
}

Mammogram
ReadDicom(const std::filesystem::path & path, Polarity polarity)
{
  DicomFile         file(path);
  const ImageHeader header = polarity == Polarity::CalciumBright ? DescribeMammogram(file) : ImageHeader();
  Mammogram         mammogram = ReadDicomPixels(file, polarity);
  mammogram.side = header.side;
  mammogram.view = header.view;
  if (const auto stated = SpacingOf(file))
  {
    SetSpacing(mammogram, *stated);
  }
  return mammogram;
}

void
SettleSpacing(Mammogram & mammogram, const ReadOptions & options)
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

Mammogram
ReadAnyFormat(const std::filesystem::path & path, const ReadOptions & options, Polarity polarity)
{
  return NamingFile(path, [&] {
    const Format & format = DetectFormat(path);
    Mammogram mammogram = format.newIO != nullptr ? ReadWithItk(path, format, polarity) : ReadDicom(path, polarity);
    mammogram.path = path;
    SettleSpacing(mammogram, options);
    return mammogram;
  });
}

std::string
SizeText(const Image & image)
{
  const auto size = image.GetBufferedRegion().GetSize();
  return std::to_string(size[0]) + " x " + std::to_string(size[1]);
}
} // namespace

Spacing
ParseSpacing(const std::string & text)
{
  // Every spacing is below 1, so a comma after a leading zero is a decimal one.
  static const std::regex decimalComma(R"((^|[^\d.])0,)");
  static const std::regex separator(R"([,;x\\]|mm)");
  std::istringstream      numbers(
    std::regex_replace(std::regex_replace(text.substr(0, 100), decimalComma, "$1 0."), separator, " "));
  Spacing spacing;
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
  return ReadAnyFormat(path, options, Polarity::CalciumBright);
}

BinaryImage
ReadBinaryImage(const std::filesystem::path & path, const ReadOptions & options)
{
  BinaryImage   binary{ Mask::New(), ReadAnyFormat(path, options, Polarity::AsStored) };
  const Image & image = *binary.source.image;
  binary.mask->CopyInformation(&image);
  binary.mask->SetRegions(image.GetBufferedRegion());
  binary.mask->SetMetaDataDictionary(image.GetMetaDataDictionary());
  AllocatePixels(*binary.mask);
  std::transform(image.GetBufferPointer(),
                 image.GetBufferPointer() + image.GetBufferedRegion().GetNumberOfPixels(),
                 binary.mask->GetBufferPointer(),
                 [](float value) { return value != 0; });
  return binary;
}

Mask::Pointer
ReadMask(const std::filesystem::path & path, const Image & like)
{
  const BinaryImage binary = ReadBinaryImage(path, AnySpacing);
  if (binary.mask->GetBufferedRegion() != like.GetBufferedRegion())
  {
    throw Error(path.string() + ": the mask is " + SizeText(*binary.source.image) + " pixels and its image " +
                SizeText(like) + ". Give a mask of the image's size.");
  }
  binary.mask->CopyInformation(&like);
  return binary.mask;
}

ImageHeader
ReadHeader(const std::filesystem::path & path)
{
  return NamingFile(path, [&] {
    if (DetectFormat(path).newIO != nullptr)
    {
      return ImageHeader{};
    }
    DicomFile file(path);
    return DescribeMammogram(file);
  });
}
} // namespace microcalc
