#include "io/Formats.h"

#include "io/JpegReader.h"
#include "io/PgmImageIO.h"
#include "microcalc/Reading.h"
#include "support/Text.h"

#include "itkBMPImageIO.h"
#include "itkGiplImageIO.h"
#include "itkMetaImageIO.h"
#include "itkNiftiImageIO.h"
#include "itkNrrdImageIO.h"
#include "itkPNGImageIO.h"
#include "itkTIFFImageIO.h"
#include "itkVTKImageIO.h"

#include <cstring>
#include <fstream>

namespace microcalc
{
namespace
{
using namespace std::string_view_literals;

template <typename TImageIO>
itk::ImageIOBase::Pointer
NewIO()
{
  return TImageIO::New().GetPointer();
}

/** Without a preamble, a DICOM file starts at one of the first elements of group 2 or 8, in either byte order. */
bool
StartsLikeDicom(const std::string & start)
{
  if (start.compare(128, 4, "DICM") == 0)
  {
    return true;
  }
  const auto byte = [&](int index) { return static_cast<unsigned char>(start[index]); };
  const int  low = byte(0) == 0 ? 1 : 0;
  const bool earlyTag =
    (byte(low) == 2 || byte(low) == 8) && byte(1 - low) == 0 && byte(2 + low) <= 0x20 && byte(3 - low) == 0;
  const bool explicitVr = std::isupper(byte(4)) != 0 && std::isupper(byte(5)) != 0;
  const bool shortLength = byte(5) == 0 && byte(6) == 0 && byte(7) == 0;
  return earlyTag && (explicitVr || shortLength);
}
} // namespace

const std::vector<Format> &
Formats()
{
  static const std::vector<Format> formats{
    { "DICOM", { ".dcm", ".dicom" }, {}, Holds::Nothing, false, nullptr },
    { "NRRD", { ".nrrd", ".nhdr" }, { "NRRD" }, Holds::Floats, true, NewIO<itk::NrrdImageIO> },
    { "MetaImage", { ".mha", ".mhd" }, {}, Holds::Floats, true, NewIO<itk::MetaImageIO> },
    { "NIfTI", { ".nii", ".nii.gz" }, {}, Holds::Floats, true, NewIO<itk::NiftiImageIO> },
    { "TIFF",
      { ".tif", ".tiff" },
      { "II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv },
      Holds::Floats,
      false,
      NewIO<itk::TIFFImageIO> },
    { "PNG", { ".png" }, { "\x89PNG" }, Holds::Masks, false, NewIO<itk::PNGImageIO> },
    { "PGM", { ".pgm" }, { "P5\n", "P5\r", "P5 ", "P2\n", "P2\r", "P2 " }, Holds::Masks, false, NewIO<PgmImageIO> },
    { "JPEG", { ".jpg", ".jpeg" }, { "\xFF\xD8\xFF" }, Holds::Nothing, false, NewIO<JpegReader> },
    { "BMP", { ".bmp" }, {}, Holds::Nothing, false, NewIO<itk::BMPImageIO> },
    { "VTK", { ".vtk" }, {}, Holds::Nothing, true, NewIO<itk::VTKImageIO> },
    { "GIPL", { ".gipl", ".gipl.gz" }, {}, Holds::Nothing, true, NewIO<itk::GiplImageIO> },
  };
  return formats;
}

const Format *
FormatNamedBy(const std::filesystem::path & path)
{
  const std::string name = Lower(path.filename().string());
  for (const Format & format : Formats())
  {
    for (const std::string_view extension : format.extensions)
    {
      if (name.ends_with(extension))
      {
        return &format;
      }
    }
  }
  return nullptr;
}

const Format &
DetectFormat(const std::filesystem::path & path)
{
  std::error_code ignored;
  // Opening a pipe would wait for ever.
  if (std::filesystem::is_other(path, ignored))
  {
    throw NotAnImage("is not an ordinary file. Name an image.");
  }
  std::ifstream file(path, std::ios::binary);
  if (!file)
  {
    throw Error(std::string("cannot be opened (") + std::strerror(errno) + "). Check its path and permissions.");
  }
  if (std::filesystem::is_directory(path, ignored))
  {
    throw Error("is a folder. Name an image.");
  }
  std::string start(132, '\0');
  file.read(start.data(), static_cast<std::streamsize>(start.size()));

  const Format * named = FormatNamedBy(path);
  if (StartsLikeDicom(start))
  {
    return Formats().front();
  }
  for (const Format & format : Formats())
  {
    for (const std::string_view signature : format.signatures)
    {
      if (start.starts_with(signature))
      {
        return format;
      }
    }
  }
  for (const std::string_view signature : { "PK\3\4"sv, "7z\xBC\xAF"sv, "Rar!"sv, "\x1F\x8B"sv })
  {
    if (named == nullptr && start.starts_with(signature))
    {
      throw NotAnImage("is a ZIP file or another packed archive, and not an image. Unpack it first.");
    }
  }
  if (named == nullptr)
  {
    throw NotAnImage("is not an image in a format that is read (DICOM, PNG, TIFF, JPEG, PGM, NRRD, MetaImage, NIfTI).");
  }
  if (named->newIO == nullptr || !named->signatures.empty() || file.gcount() == 0)
  {
    throw Error(
      (file.gcount() == 0 ? "is empty" : "is truncated, damaged or not a " + std::string(named->name) + " file") +
      ". Copy or export it again.");
  }
  return *named;
}
} // namespace microcalc
