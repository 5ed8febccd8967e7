#include "batch/KeptFiles.h"

#include "support/Files.h"
#include "support/Fingerprint.h"
#include "support/Paths.h"

namespace microcalc
{
std::string
ChecksumOfFile(const std::filesystem::path & path)
{
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored) ? Checksum(ReadBytes(path, SIZE_MAX)) : "";
}

void
KeepUnderAnotherName(const std::filesystem::path & file, const KeptFileObserver & observer)
{
  const std::string     name = file.filename().string();
  std::filesystem::path kept = file;
  // Before the first dot, since Slicer knows a segmentation by ".seg.nrrd".
  for (int number = 1; IsPresent(kept); ++number)
  {
    kept.replace_filename(
      std::string(name).insert(std::min(name.find('.'), name.size()), ".kept-" + std::to_string(number)));
  }
  std::error_code failure;
  if (std::filesystem::rename(file, kept, failure); failure && IsPresent(file))
  {
    throw WriteError(kept, failure.message());
  }
  if (!failure)
  {
    observer(file, kept);
  }
}
} // namespace microcalc
