#include "io/AtomicFile.h"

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
  StreamFileAtomically(path, [&](std::ostream & file) { file << content; });
}

void
StreamFileAtomically(const std::filesystem::path & path, const std::function<void(std::ostream &)> & write)
{
  namespace fs = std::filesystem;
  std::error_code ignored;
  fs::create_directories(path.parent_path(), ignored);

  // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
  const bool     inPlace = fs::is_other(path, ignored) || fs::is_symlink(path, ignored);
  const fs::path draft = inPlace ? path : path.parent_path() / (".microcalc-" + std::to_string(getpid()) + ".part");

  std::ofstream file(draft, std::ios::binary);
  try
  {
    file.exceptions(std::ios::badbit | std::ios::failbit);
    write(file);
    file.close();
    if (!inPlace)
    {
      fs::rename(draft, path);
    }
  }
  catch (const std::exception & error)
  {
    const int cause = errno;
    if (!inPlace)
    {
      fs::remove(draft, ignored);
    }
    if (dynamic_cast<const std::system_error *>(&error) == nullptr)
    {
      throw;
    }
    throw WriteError(path, std::generic_category().message(cause));
  }
}
} // namespace microcalc
