#ifndef microcalc_Paths_h
#define microcalc_Paths_h

#include <algorithm>
#include <filesystem>
#include <string>

namespace microcalc
{
/** The file that a cell names. Backslashes are taken as Windows' separators, unless a file has that very name. */
inline std::filesystem::path
ResolvePath(const std::filesystem::path & folder, std::string text)
{
  if (std::error_code ignored; text.contains('\\') && !std::filesystem::exists(folder / text, ignored))
  {
    std::ranges::replace(text, '\\', '/');
  }
  return folder / text;
}

/** Whether anything has this name, even a broken link. */
inline bool
IsPresent(const std::filesystem::path & path)
{
  std::error_code ignored;
  return std::filesystem::exists(std::filesystem::symlink_status(path, ignored));
}

/** Equal for all the ways to name a file, which need not exist. */
inline std::filesystem::path
Identity(const std::filesystem::path & path)
{
  std::error_code failure;
  auto            identity = std::filesystem::weakly_canonical(std::filesystem::absolute(path, failure), failure);
  return failure ? path : identity;
}
} // namespace microcalc

#endif
