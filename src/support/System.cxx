#include "support/System.h"

#include <cstdint>
#include <initializer_list>

#ifdef _WIN32
#  include <io.h>
#  include <windows.h>
#else
#  include <csignal>
#  include <sys/stat.h>
#  include <unistd.h>
#endif

namespace microcalc
{
namespace
{
std::string
SpacedNumbers(std::initializer_list<std::int64_t> numbers)
{
  std::string text;
  for (const std::int64_t number : numbers)
  {
    text += ' ' + std::to_string(number);
  }
  return text;
}
} // namespace

#ifdef _WIN32
void
PrepareProcess()
{
  // The programs' manifest does the same for arguments and file names.
  SetConsoleOutputCP(CP_UTF8);
}

bool
IsErrorStreamTerminal()
{
  return _isatty(_fileno(stderr)) != 0;
}

bool
MayWrite(const std::filesystem::path & path)
{
  const HANDLE file = CreateFileW(path.c_str(),
                                  FILE_WRITE_DATA,
                                  FILE_SHARE_READ | FILE_SHARE_WRITE,
                                  nullptr,
                                  OPEN_EXISTING,
                                  FILE_FLAG_BACKUP_SEMANTICS,
                                  nullptr);
  return file != INVALID_HANDLE_VALUE && CloseHandle(file) != 0;
}

std::string
SizeAndTimesOf(const std::filesystem::path & path)
{
  const HANDLE    file = CreateFileW(path.c_str(),
                                     FILE_READ_ATTRIBUTES,
                                     FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                     nullptr,
                                     OPEN_EXISTING,
                                     0,
                                     nullptr);
  LARGE_INTEGER   size{};
  FILE_BASIC_INFO times{};
  if (file != INVALID_HANDLE_VALUE)
  {
    GetFileSizeEx(file, &size);
    GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times);
    CloseHandle(file);
  }
  return SpacedNumbers({ size.QuadPart, times.LastWriteTime.QuadPart, times.ChangeTime.QuadPart });
}

std::FILE *
OpenScratchFile()
{
  // tmpfile() would write to the drive's root, which users may not.
  wchar_t name[MAX_PATH];
  return GetTempFileNameW(std::filesystem::temp_directory_path().c_str(), L"mc", 0, name) != 0 ? _wfopen(name, L"w+bD")
                                                                                               : nullptr;
}
#else
void
PrepareProcess()
{
  // A limit on file size should be an error like a full disk, not the end of the process.
  std::signal(SIGXFSZ, SIG_IGN);
}

bool
IsErrorStreamTerminal()
{
  return isatty(STDERR_FILENO) != 0;
}

bool
MayWrite(const std::filesystem::path & path)
{
  return access(path.c_str(), W_OK) == 0;
}

std::string
SizeAndTimesOf(const std::filesystem::path & path)
{
  struct stat facts = {};
  stat(path.c_str(), &facts);
#  ifdef __APPLE__
  const timespec modified = facts.st_mtimespec;
  const timespec changed = facts.st_ctimespec;
#  else
  const timespec modified = facts.st_mtim;
  const timespec changed = facts.st_ctim;
#  endif
  return SpacedNumbers({ facts.st_size, modified.tv_sec, modified.tv_nsec, changed.tv_sec, changed.tv_nsec });
}

std::FILE *
OpenScratchFile()
{
  return std::tmpfile();
}
#endif
} // namespace microcalc
