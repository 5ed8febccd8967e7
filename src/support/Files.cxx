#include "support/Files.h"

#include <array>
#include <cerrno>
#include <fstream>
#include <optional>
#include <random>
#include <string>
#include <system_error>

namespace microcalc
{
TemporaryFolder::TemporaryFolder(const std::filesystem::path & parent)
{
  std::filesystem::create_directories(parent.empty() ? "." : parent);
  // Two containers may have one process ID, so that would be no name. Making a folder fails if it is there already.
  std::random_device random;
  do
  {
    path = parent / (".microcalc-" + std::to_string(random()) + std::to_string(random()) + ".draft");
  } while (!std::filesystem::create_directory(path));
}

TemporaryFolder::~TemporaryFolder()
{
  std::error_code ignored;
  std::filesystem::remove_all(path, ignored);
}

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
  try
  {
    // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
    std::optional<TemporaryFolder> temporary;
    if (!fs::is_other(path, ignored) && !fs::is_symlink(path, ignored))
    {
      temporary.emplace(path.parent_path());
    }
    std::ofstream file(temporary ? temporary->path / path.filename() : path, std::ios::binary);
    try
    {
      file.exceptions(std::ios::badbit | std::ios::failbit);
      write(file);
      file.close();
    }
    catch (const std::ios::failure &)
    {
      throw WriteError(path, std::generic_category().message(errno));
    }
    if (temporary)
    {
      fs::rename(temporary->path / path.filename(), path);
    }
  }
  catch (const fs::filesystem_error & error)
  {
    throw WriteError(path, error.code().message());
  }
}
} // namespace microcalc
