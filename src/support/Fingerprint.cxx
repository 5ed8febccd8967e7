#include "support/Fingerprint.h"

#include "support/System.h"
#include "support/Text.h"

#include <itksys/MD5.h>
#include <itk_zlib.h>

#include <array>
#include <cstdio>
#include <fstream>
#include <memory>

namespace microcalc
{
namespace
{
std::string
StampOfOneFile(const std::filesystem::path & path)
{
  std::error_code absent;
  return std::filesystem::canonical(path, absent).string() + SizeAndTimesOf(path);
}

/** Of the files that a detached NRRD or MetaImage header names, after a key or in a list. */
std::string
StampOfPixelFiles(const std::filesystem::path & header)
{
  std::string   stamps;
  std::ifstream lines(header);
  for (std::string line; std::getline(lines, line);)
  {
    const auto named = header.parent_path() / Trim(std::string_view(line).substr(line.find_first_of(":=") + 1));
    if (std::error_code ignored; std::filesystem::is_regular_file(named, ignored))
    {
      stamps += '\n' + StampOfOneFile(named);
    }
  }
  return stamps;
}

} // namespace

std::string
Checksum(std::string_view bytes)
{
  std::array<char, 17> text{};
  std::snprintf(text.data(),
                text.size(),
                "%08lx",
                static_cast<unsigned long>(crc32_z(0, reinterpret_cast<const Bytef *>(bytes.data()), bytes.size())));
  return text.data();
}

std::string
Digest(std::string_view bytes)
{
  const std::unique_ptr<itksysMD5, void (*)(itksysMD5 *)> state(itksysMD5_New(), itksysMD5_Delete);
  itksysMD5_Initialize(state.get());
  itksysMD5_Append(state.get(), reinterpret_cast<const unsigned char *>(bytes.data()), static_cast<int>(bytes.size()));
  std::string digits(32, '0');
  itksysMD5_FinalizeHex(state.get(), digits.data());
  return digits;
}

std::string
FileStamp(const std::filesystem::path & path)
{
  const bool detached = IsOneOf(Lower(path.extension().string()), { ".nhdr", ".mhd" });
  return StampOfOneFile(path) + (detached ? StampOfPixelFiles(path) : "");
}

} // namespace microcalc
