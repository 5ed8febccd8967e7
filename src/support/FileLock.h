#ifndef microcalc_FileLock_h
#define microcalc_FileLock_h

#include <cstdint>
#include <filesystem>
#include <memory>

namespace microcalc
{
/** Held against other processes until it is destroyed. */
using FileLock = std::shared_ptr<void>;

enum class LockMode : std::uint8_t
{
  Wait,
  Try,
  TryShared
};

/** Creates the file, which must be used for nothing else. Null if another process has the lock. Throws WriteError. */
FileLock
LockFile(const std::filesystem::path & path, LockMode mode);
} // namespace microcalc

#endif
