#include "support/FileLock.h"

#include "support/Files.h"

#include <boost/interprocess/sync/file_lock.hpp>

#include <cstring>
#include <fstream>

namespace microcalc
{
FileLock
LockFile(const std::filesystem::path & path, LockMode mode)
{
  if (!std::ofstream(path, std::ios::app))
  {
    throw WriteError(path, std::strerror(errno));
  }
  const auto lock = std::make_shared<boost::interprocess::file_lock>(path.string().c_str());
  try
  {
    if (mode == LockMode::Wait)
    {
      lock->lock();
      return lock;
    }
    return (mode == LockMode::Try ? lock->try_lock() : lock->try_lock_sharable()) ? lock : nullptr;
  }
  catch (const boost::interprocess::interprocess_exception &)
  {
    return lock; // Some cluster file systems have no locks, and must still be usable.
  }
}
} // namespace microcalc
