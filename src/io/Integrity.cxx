#include "io/Integrity.h"

#include "support/Text.h"

#include "itkMetaDataObject.h"

#include <itk_zlib.h>

#include <fstream>
#include <map>
#include <memory>
#include <numeric>

namespace microcalc
{
namespace
{
bool
MetaImageIsCutShort(const itk::ImageIOBase & io)
{
  std::ifstream                      file(io.GetFileName(), std::ios::binary);
  std::map<std::string, std::string> fields;
  for (std::string key; key != "ElementDataFile" && std::getline(file >> std::ws, key, '=');)
  {
    key.erase(key.find_last_not_of(" \t") + 1);
    std::string & value = fields[key];
    std::getline(file, value);
    value.erase(value.find_last_not_of(" \t\r") + 1).erase(0, value.find_first_not_of(" \t"));
  }
  const std::string & dataFile = fields["ElementDataFile"];
  if (Lower(fields["BinaryData"]) == "false" || dataFile.starts_with("LIST"))
  {
    return false;
  }
  const bool      local = Lower(dataFile) == "local";
  const auto      header = std::filesystem::path(io.GetFileName());
  std::error_code missing;
  const auto      size = std::filesystem::file_size(local ? header : header.parent_path() / dataFile, missing);
  const long long needed = Lower(fields["CompressedData"]) == "true" ? std::atoll(fields["CompressedDataSize"].c_str())
                                                                     : io.GetImageSizeInBytes();
  return missing || static_cast<long long>(size) - (local ? std::streamoff(file.tellg()) : 0) < needed;
}

bool
NiftiIsCutShort(const itk::ImageIOBase & io)
{
  // The stored pixels are narrower than those that ITK gives when the header scales them.
  const auto field = [&](const char * key) {
    std::string value;
    itk::ExposeMetaData(io.GetMetaDataDictionary(), key, value);
    return std::atol(value.c_str());
  };
  const long end = field("vox_offset") + io.GetImageSizeInPixels() * (field("bitpix") / 8);
  const std::unique_ptr<gzFile_s, int (*)(gzFile)> file(gzopen(io.GetFileName(), "rb"), gzclose);
  // gzdirect() lets a plain file be sought without reading it.
  return !file || gzdirect(file.get()) < 0 || gzseek(file.get(), end - 1, SEEK_SET) < 0 || gzgetc(file.get()) < 0;
}

bool
BmpIsCutShort(const itk::ImageIOBase & io)
{
  std::ifstream file(io.GetFileName(), std::ios::binary);
  const auto    field = [&](int offset, int bytes) {
    file.seekg(offset);
    std::uintmax_t value = 0;
    for (int byte = 0; byte < bytes; ++byte)
    {
      value |= std::uintmax_t{ static_cast<std::uint8_t>(file.get()) } << (8 * byte);
    }
    return value;
  };
  const bool           plain = field(14, 4) >= 40 && field(30, 4) == 0;
  const std::uintmax_t endOfPixels = plain ? field(10, 4) + io.GetImageSizeInPixels() * field(28, 2) / 8 : 0;
  return std::filesystem::file_size(io.GetFileName()) < std::max(field(2, 4), endOfPixels);
}

bool
PngHeaderIsDamaged(const std::filesystem::path & path)
{
  std::ifstream file(path, std::ios::binary);
  const auto    read = [&](std::size_t size) {
    std::string bytes(size, '\0');
    file.read(bytes.data(), static_cast<std::streamsize>(size));
    return bytes;
  };
  const auto readNumber = [&] {
    const std::string bytes = read(4);
    return std::accumulate(
      bytes.begin(), bytes.end(), 0UL, [](auto sum, unsigned char byte) { return 256 * sum + byte; });
  };
  const auto size = std::filesystem::file_size(path);
  file.ignore(8);
  for (auto length = readNumber(); file && length < size; length = readNumber())
  {
    const std::string type = read(4);
    if (type == "IDAT")
    {
      return false;
    }
    const std::string chunk = type + read(length);
    // libpng passes over a bad ancillary chunk, whose name starts in lower case.
    if (readNumber() != crc32(0, reinterpret_cast<const Bytef *>(chunk.data()), chunk.size()) &&
        std::islower(static_cast<unsigned char>(type[0])) == 0)
    {
      break;
    }
  }
  return true;
}

/** NrrdIO quotes a line that it rejects, into a buffer of 1,024 bytes. */
bool
NrrdHeaderIsDamaged(const std::filesystem::path & path)
{
  std::ifstream file(path, std::ios::binary);
  for (std::string line; std::getline(file, line) && !line.empty() && line != "\r";)
  {
    const bool freeText = line[0] == '#' || line.starts_with("content: ") ||
                          line.find(":=") < std::min(line.find(": "), line.find_first_of(std::string_view("\0\r", 2)));
    if (line.size() > 800 && !freeText)
    {
      return true;
    }
  }
  return false;
}
} // namespace

bool
HeaderIsDamaged(const std::filesystem::path & path, const Format & format)
{
  return (format.name == "PNG" && PngHeaderIsDamaged(path)) || (format.name == "NRRD" && NrrdHeaderIsDamaged(path));
}

bool
IsCutShort(const itk::ImageIOBase & io, const Format & format)
{
  return (format.name == "MetaImage" && MetaImageIsCutShort(io)) || (format.name == "NIfTI" && NiftiIsCutShort(io)) ||
         (format.name == "BMP" && BmpIsCutShort(io));
}
} // namespace microcalc
