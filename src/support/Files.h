#ifndef microcalc_Files_h
#define microcalc_Files_h

#include "microcalc/Error.h"

#include <filesystem>
#include <functional>
#include <string_view>

namespace microcalc
{
/** A fault of the place that is written to, such as a full disk, and so of no input. */
class WriteError : public Error
{
public:
  WriteError(const std::filesystem::path & path, const std::string & cause)
    : Error(path.string() + ": cannot be written (" + cause + "). Check the folder's permissions and free space.")
  {}
};

/** A new hidden folder with a random name, which is removed with all that is in it. */
class TemporaryFolder
{
public:
  /** Throws std::filesystem::filesystem_error. */
  explicit TemporaryFolder(const std::filesystem::path & parent);
  TemporaryFolder(const TemporaryFolder &) = delete;
  TemporaryFolder &
  operator=(const TemporaryFolder &) = delete;
  ~TemporaryFolder();

  std::filesystem::path path;
};

/** A whole file or pipe. Throws Error if it cannot be read, or is larger than the limit. */
std::string
ReadBytes(const std::filesystem::path & path, std::size_t limit);

/** Writes a file whole or not at all, creating its folder if need be. Throws WriteError. */
void
WriteFileAtomically(const std::filesystem::path & path, std::string_view content);

/** The same, for content that is too large to hold. */
void
StreamFileAtomically(const std::filesystem::path & path, const std::function<void(std::ostream &)> & write);
} // namespace microcalc

#endif
