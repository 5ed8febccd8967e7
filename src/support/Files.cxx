#include "support/Files.h"

#include <array>
#include <cerrno>
#include <fstream>
#include <string>
#include <system_error>
#include <unistd.h>

namespace microcalc
{
std::string
ReadBytes(const std::filesystem::path & path, std::size_t limit)
{
  std::error_code unknown;
  const auto      size = std::filesystem::file_size(path, unknown);
  const auto      checkSize = [&](std::size_t bytes) {
    if (bytes > limit)
    {
      throw Error(path.string() + ": is larger than the limit of " + std::to_string(limit / 1'000'000) +
                  " MB. Check that it is the right file, or use fewer rows.");
    }
  };
  checkSize(unknown ? 0 : size);

  std::ifstream           file(path, std::ios::binary);
  std::string             bytes;
  std::array<char, 65536> block;
  bytes.reserve(unknown ? 0 : size);
  while (file)
  {
    file.read(block.data(), block.size());
    bytes.append(block.data(), file.gcount());
    checkSize(bytes.size());
  }
  if (!file.eof())
  {
    throw Error(path.string() + ": cannot be read (" + std::generic_category().message(errno) + "). Check the path.");
  }
  return bytes;
}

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
  const fs::path draft = inPlace ? path : path.parent_path() / (".microcalc-" + std::to_string(gettid()) + ".part");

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
