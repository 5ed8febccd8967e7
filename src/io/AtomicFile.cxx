#include "io/AtomicFile.h"

#include "microcalc/Error.h"

#include <cerrno>
#include <fstream>
#include <string>
#include <system_error>
#include <unistd.h>

namespace microcalc
{
void
WriteFileAtomically(const std::filesystem::path & path, std::string_view content)
{
  namespace fs = std::filesystem;
  std::error_code ignored;
  fs::create_directories(path.parent_path(), ignored);

  // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
  const bool     inPlace = fs::is_other(path, ignored) || fs::is_symlink(path, ignored);
  const fs::path draft = inPlace ? path : path.parent_path() / (".microcalc-" + std::to_string(getpid()) + ".part");

  std::ofstream file(draft, std::ios::binary);
  file.write(content.data(), static_cast<std::streamsize>(content.size()));
  file.close();
  std::error_code failure(file ? 0 : errno, std::generic_category());
  if (!failure && !inPlace)
  {
    fs::rename(draft, path, failure);
  }
  if (failure)
  {
    if (!inPlace)
    {
      fs::remove(draft, ignored);
    }
    throw Error(path.string() + ": cannot be written (" + failure.message() +
                "). Check the folder's permissions and free space.");
  }
}
} // namespace microcalc
