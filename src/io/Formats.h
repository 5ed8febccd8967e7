#ifndef microcalc_io_Formats_h
#define microcalc_io_Formats_h

#include "itkImageIOBase.h"

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <vector>

namespace microcalc
{
/** What can be written without changing a value. Each level includes those before it. */
enum class Holds : std::uint8_t
{
  Nothing,
  Masks,
  Floats
};

struct Format
{
  std::string_view              name;
  std::vector<std::string_view> extensions;
  std::vector<std::string_view> signatures; ///< A file's possible first bytes. With none, the extension decides.
  Holds                         holds;
  bool                          hasGeometry; ///< Dots per inch do not count: they describe a print.
  itk::ImageIOBase::Pointer (*newIO)();      ///< Null for DICOM.
};

const std::vector<Format> &
Formats();

/** By extension, or null. */
const Format *
FormatNamedBy(const std::filesystem::path & path);

/** By content where that tells. Throws NotAnImage or Error, without the file's name. */
const Format &
DetectFormat(const std::filesystem::path & path);
} // namespace microcalc

#endif
