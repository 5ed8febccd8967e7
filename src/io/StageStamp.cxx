#include "io/StageStamp.h"

#include "io/Formats.h"
#include "support/Files.h"

#include "io/Tiff.h"
#include "support/Pattern.h"
#include <itk_zlib.h>

#include <memory>

namespace microcalc
{
namespace
{
using TiffFile = std::unique_ptr<TIFF, void (*)(TIFF *)>;

std::string
BigEndian(std::uint32_t number)
{
  return { static_cast<char>(number >> 24),
           static_cast<char>(number >> 16),
           static_cast<char>(number >> 8),
           static_cast<char>(number) };
}

std::string_view
FormatNameOf(const std::filesystem::path & path)
{
  const Format * format = FormatNamedBy(path);
  return format != nullptr ? format->name : "";
}
} // namespace

std::string
StampComment(const std::string & stamp)
{
  return "microcalc=" + stamp;
}

std::string
StampedPng(std::string bytes, const std::string & stamp)
{
  constexpr std::size_t endOfHeader = 33;
  const std::string     chunk = std::string("tEXtComment") + '\0' + StampComment(stamp);
  const auto            checksum = crc32(0, reinterpret_cast<const Bytef *>(chunk.data()), chunk.size());
  return bytes.insert(std::min(endOfHeader, bytes.size()), BigEndian(chunk.size() - 4) + chunk + BigEndian(checksum));
}

void
AddStageStamp(const std::filesystem::path & path, const std::string & stamp)
{
  const std::string_view format = FormatNameOf(path);
  if (format == "PNG")
  {
    WriteFileAtomically(path, StampedPng(ReadBytes(path, SIZE_MAX), stamp));
  }
  else if (format == "PGM")
  {
    WriteFileAtomically(path, ReadBytes(path, SIZE_MAX).insert(3, "# " + StampComment(stamp) + '\n'));
  }
  else if (format == "TIFF")
  {
    const TiffFile tiff(TIFFOpen(path.string().c_str(), "r+"), TIFFClose);
    if (!tiff || TIFFSetField(tiff.get(), TIFFTAG_IMAGEDESCRIPTION, StampComment(stamp).c_str()) != 1 ||
        TIFFRewriteDirectory(tiff.get()) != 1)
    {
      throw WriteError(path, "writing stopped short");
    }
  }
}

std::string
ReadStageStamp(const std::filesystem::path & path)
{
  std::string header(2048, '\0');
  if (FormatNameOf(path) == "TIFF")
  {
    TIFFSetWarningHandler(nullptr);
    const TiffFile tiff(TIFFOpen(path.string().c_str(), "r"), TIFFClose);
    const char *   description = nullptr;
    header = tiff && TIFFGetField(tiff.get(), TIFFTAG_IMAGEDESCRIPTION, &description) == 1 ? description : "";
  }
  else if (const std::unique_ptr<gzFile_s, int (*)(gzFile)> file(gzopen(path.string().c_str(), "rb"), gzclose); file)
  {
    gzread(file.get(), header.data(), header.size());
  }
  static const Pattern pattern("microcalc(?:_method)?[ :=]+(adaptive|paper|grey|preview)");
  const auto           found = pattern.Search(header);
  return !found.empty() ? found[1] : "";
}
} // namespace microcalc
