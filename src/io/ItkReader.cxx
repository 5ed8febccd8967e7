#include "io/ItkReader.h"

#include "io/Integrity.h"
#include "microcalc/Buffer.h"
#include "support/Pattern.h"
#include "support/Text.h"

#include "itkMetaDataObject.h"

#include "io/Tiff.h"

#include <cmath>
#include <memory>
#include <numeric>

namespace microcalc
{
namespace
{
/** ITK ignores this tag. */
bool
TiffHasWhiteAtZero(const std::filesystem::path & path)
{
  TIFFSetWarningHandler(nullptr); // Scanners' private tags are no cause for alarm.
  const std::unique_ptr<TIFF, void (*)(TIFF *)> tiff(TIFFOpen(path.string().c_str(), "r"), TIFFClose);
  std::uint16_t                                 photometric = PHOTOMETRIC_MINISBLACK;
  return tiff && TIFFGetField(tiff.get(), TIFFTAG_PHOTOMETRIC, &photometric) == 1 &&
         photometric == PHOTOMETRIC_MINISWHITE;
}

/** Returns the share of pixels that are plainly not grey. Alpha is ignored. */
template <typename TComponent>
double
ConvertToGrey(const char * source, unsigned components, Image & image)
{
  if (components == 1)
  {
    ConvertPixels<TComponent>(source, 1, image, [](const TComponent * pixel) { return static_cast<float>(*pixel); });
    return 0;
  }
  const unsigned channels = components < 3 ? 1 : 3;
  std::size_t    coloured = 0;
  ConvertPixels<TComponent>(source, components, image, [&](const TComponent * pixel) {
    const auto [least, most] = std::minmax_element(pixel, pixel + channels);
    coloured += static_cast<double>(*most) - *least > 16 + 0.25 * *most ? 1 : 0;
    return static_cast<float>(std::accumulate(pixel, pixel + channels, 0.0) / channels);
  });
  return static_cast<double>(coloured) / image.GetBufferedRegion().GetNumberOfPixels();
}

auto
GreyConverter(itk::IOComponentEnum type)
{
  using Type = itk::IOComponentEnum;
  switch (type)
  {
    case Type::UCHAR:
      return ConvertToGrey<unsigned char>;
    case Type::CHAR:
      return ConvertToGrey<signed char>;
    case Type::USHORT:
      return ConvertToGrey<unsigned short>;
    case Type::SHORT:
      return ConvertToGrey<short>;
    case Type::UINT:
      return ConvertToGrey<unsigned>;
    case Type::INT:
      return ConvertToGrey<int>;
    case Type::ULONG:
      return ConvertToGrey<unsigned long>;
    case Type::LONG:
      return ConvertToGrey<long>;
    case Type::ULONGLONG:
      return ConvertToGrey<unsigned long long>;
    case Type::LONGLONG:
      return ConvertToGrey<long long>;
    case Type::FLOAT:
      return ConvertToGrey<float>;
    case Type::DOUBLE:
      return ConvertToGrey<double>;
    default:
      throw Error("has pixels of an unknown type. Save it with 8 or 16 bits, or as floats.");
  }
}

void
CheckFinite(const Image & image)
{
  const float * const first = image.GetBufferPointer();
  const float * const last = first + image.GetBufferedRegion().GetNumberOfPixels();
  if (const auto count = std::count_if(first, last, [](float value) { return !std::isfinite(value); }); count != 0)
  {
    throw Error("has " + Counted(count, "NaN or infinite pixel") + ". Set them to the background's value.");
  }
}

void
SelectWholeImage(itk::ImageIOBase & io)
{
  itk::ImageIORegion region(io.GetNumberOfDimensions());
  for (unsigned axis = 0; axis < io.GetNumberOfDimensions(); ++axis)
  {
    region.SetSize(axis, io.GetDimensions(axis));
  }
  io.SetIORegion(region);
}

void
ReadIntensities(itk::ImageIOBase & io, Image & image)
{
  const unsigned components = io.GetNumberOfComponents();
  if (components < 1 || components > 4)
  {
    throw Error("has " + std::to_string(components) + " values a pixel. Save it as a grey image.");
  }
  const auto                    convert = GreyConverter(io.GetComponentType());
  const std::size_t             bytesPerPixel = std::size_t{ components } * io.GetComponentSize();
  const std::unique_ptr<char[]> wide(bytesPerPixel > sizeof(float) ? new char[io.GetImageSizeInBytes()] : nullptr);
  char * const                  stored = wide ? wide.get() : StagingArea(image, bytesPerPixel);
  io.Read(stored);
  if (convert(stored, components, image) > 0.1)
  {
    throw NotAMammogram("is a colour picture, not a mammogram.");
  }
  if (io.GetComponentType() == itk::IOComponentEnum::FLOAT || io.GetComponentType() == itk::IOComponentEnum::DOUBLE)
  {
    CheckFinite(image);
  }
}

/** An image for each component, on the grid of the first. */
void
ReadComponents(itk::ImageIOBase & io, std::vector<Image::Pointer> & images)
{
  const std::size_t count = io.GetImageSizeInPixels();
  const std::size_t components = io.GetNumberOfComponents();
  const std::size_t bytes = io.GetComponentSize();
  if (count * components > 4 * PixelLimit)
  {
    throw Error("has too many layers for its size. Save it with fewer overlapping segments.");
  }
  std::vector<char> stored(count * components * bytes);
  io.Read(stored.data());
  for (std::size_t component = 0; component < components; ++component)
  {
    if (component > 0)
    {
      images.push_back(Image::New());
      images.back()->CopyInformation(images.front());
      images.back()->SetRegions(images.front()->GetBufferedRegion());
      AllocatePixels(*images.back());
    }
    std::vector<char> plane(components > 1 ? count * bytes : 0);
    for (std::size_t pixel = 0; pixel * bytes < plane.size(); ++pixel)
    {
      std::copy_n(&stored[(pixel * components + component) * bytes], bytes, &plane[pixel * bytes]);
    }
    GreyConverter(io.GetComponentType())((components > 1 ? plane : stored).data(), 1, *images.back());
    CheckFinite(*images.back());
  }
}

void
CopyGeometry(const itk::ImageIOBase & io, Image & image)
{
  auto           spacing = image.GetSpacing();
  auto           origin = image.GetOrigin();
  auto           direction = image.GetDirection();
  const unsigned axes = std::min(3U, io.GetNumberOfDimensions());
  for (unsigned axis = 0; axis < axes; ++axis)
  {
    const double step = io.GetSpacing(axis);
    spacing[axis] = std::isnormal(step) ? std::abs(step) : 1;
    origin[axis] = io.GetOrigin(axis);
    for (unsigned row = 0; row < axes; ++row)
    {
      direction(row, axis) = io.GetDirection(axis)[row] * (step < 0 ? -1 : 1);
    }
  }
  image.SetSpacing(spacing);
  image.SetOrigin(origin);
  image.SetDirection(direction);
}

void
CopyOurMetadata(const itk::MetaDataDictionary & from, itk::MetaDataDictionary & to)
{
  for (const std::string & key : from.GetKeys())
  {
    if (std::string value; key.starts_with("microcalc_") && itk::ExposeMetaData(from, key, value))
    {
      itk::EncapsulateMetaData(to, key, value);
    }
  }
}

/** The image, with its geometry and its pixels unset. */
Mammogram
ReadInformation(itk::ImageIOBase & io, const Format & format, bool allowSlices)
{
  if (HeaderIsDamaged(io.GetFileName(), format))
  {
    itkGenericExceptionMacro("its header is cut short or garbled");
  }
  io.ReadImageInformation();
  const unsigned dimension = io.GetNumberOfDimensions();
  if (dimension < 2)
  {
    itkGenericExceptionMacro("it has fewer than two axes");
  }
  for (unsigned axis = allowSlices ? 3 : 2; axis < dimension; ++axis)
  {
    if (io.GetDimensions(axis) != 1)
    {
      throw Error("is a volume of " + std::to_string(io.GetDimensions(axis)) +
                  " slices. Save each view as an image of its own.");
    }
  }

  Mammogram mammogram;
  mammogram.image = NewImage(io.GetDimensions(0), io.GetDimensions(1), dimension > 2 ? io.GetDimensions(2) : 1);
  mammogram.fileDimension = std::min(3U, dimension);
  if (format.hasGeometry)
  {
    CopyGeometry(io, *mammogram.image);
    mammogram.spacingRule = std::string(format.name) + " header";
    mammogram.fileSpacing = PixelSpacing(*mammogram.image);
    mammogram.isLocated = true;
  }
  CopyOurMetadata(io.GetMetaDataDictionary(), mammogram.image->GetMetaDataDictionary());
  if (IsCutShort(io, format))
  {
    itkGenericExceptionMacro("it ends before its last pixel");
  }
  SelectWholeImage(io);
  return mammogram;
}

template <typename TRead>
auto
WithImageIO(const std::filesystem::path & path, const Format & format, const TRead & read)
{
  try
  {
    const auto io = format.newIO();
    io->SetFileName(path.string());
    return read(*io);
  }
  catch (const itk::ExceptionObject & exception)
  {
    throw Error("is a truncated or damaged " + std::string(format.name) + " file (" + CauseOf(exception) +
                "). Copy or export it again.");
  }
}
} // namespace

std::string
CauseOf(const itk::ExceptionObject & exception)
{
  std::string cause = exception.GetDescription();
  cause.erase(cause.find_last_not_of(" .\n") + 1);
  cause.erase(0, cause.rfind('\n') + 1);
  cause = Pattern(R"((itk::ERROR|ITK ERROR): |\w+\(0x\w+\): |\[nrrd\] \w+: |Reason: )").Replace(cause, "");
  // It may quote a damaged file's bytes, and MetaIO gives the text of errno whatever went wrong.
  std::replace_if(cause.begin(), cause.end(), [](unsigned char c) { return c < ' ' || c > '~'; }, '?');
  return cause == std::strerror(0) ? "no cause is given" : cause;
}

Mammogram
ReadWithItk(const std::filesystem::path & path, const Format & format, bool followHeader)
{
  return WithImageIO(path, format, [&](itk::ImageIOBase & io) {
    Mammogram mammogram = ReadInformation(io, format, false);
    Image &   image = *mammogram.image;
    ReadIntensities(io, image);
    if (format.name == "TIFF" && followHeader && TiffHasWhiteAtZero(path))
    {
      float * const first = image.GetBufferPointer();
      const float   black = std::ldexp(1.0F, 8 * std::min(2U, io.GetComponentSize())) - 1;
      std::transform(
        first, first + image.GetPixelContainer()->Size(), first, [black](float value) { return black - value; });
    }
    mammogram.note = format.name == "JPEG" ? LossyNote : "";
    return mammogram;
  });
}

Components
ReadComponentsWithItk(const std::filesystem::path & path, const Format & format)
{
  return WithImageIO(path, format, [&](itk::ImageIOBase & io) {
    Components components{ ReadInformation(io, format, true), {} };
    components.images = { components.first.image };
    ReadComponents(io, components.images);
    components.areColours =
      !format.hasGeometry || io.GetPixelType() == itk::IOPixelEnum::RGB || io.GetPixelType() == itk::IOPixelEnum::RGBA;
    return components;
  });
}
} // namespace microcalc
