#ifndef microcalc_FolderSearch_h
#define microcalc_FolderSearch_h

#include <filesystem>
#include <string>
#include <vector>

namespace microcalc
{
struct FoundFile
{
  std::filesystem::path path;
  std::string           whySkipped; ///< Empty for a file that is worth opening.
};

/** Every file under a folder, in the byte order of their names. Links are followed, to each folder once.
 * The run's own `output`, a file or a folder of results, is left out, so that a rerun finds the same files.
 * A folder that cannot be listed is returned as a file, and fails when it is opened. */
std::vector<FoundFile>
SearchFolder(const std::filesystem::path & folder, const std::filesystem::path & output);
} // namespace microcalc

#endif
