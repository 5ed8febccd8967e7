#include "datasets/Import.h"

#include "batch/FolderSearch.h"
#include "microcalc/Error.h"
#include "support/Paths.h"

namespace microcalc
{
std::string
ImportOptions::Relative(const std::filesystem::path & file) const
{
  return (Identity(file.parent_path()) / file.filename())
    .lexically_proximate(Identity(manifestFolder))
    .generic_string();
}

std::vector<std::filesystem::path>
DownloadedFiles(const std::filesystem::path & download)
{
  if (std::error_code absent; !std::filesystem::is_directory(download, absent))
  {
    throw Error(download.string() + ": is not a folder. Name the folder that holds the unpacked download.");
  }
  std::vector<std::filesystem::path> files;
  for (const FoundFile & file : SearchFolder(download, {}))
  {
    if (file.whySkipped.empty())
    {
      files.push_back(file.path);
    }
  }
  return files;
}
} // namespace microcalc
