#ifndef microcalc_KeptFiles_h
#define microcalc_KeptFiles_h

#include <filesystem>
#include <functional>
#include <string>

namespace microcalc
{
/** Hears of a file that was renamed, so that it would not be replaced, and of its new name. */
using KeptFileObserver = std::function<void(const std::filesystem::path &, const std::filesystem::path &)>;

/** Empty for a file that is absent. */
std::string
ChecksumOfFile(const std::filesystem::path & path);

/** Renames "name.ext" to the first of "name.kept-1.ext", "name.kept-2.ext"... that is free. */
void
KeepUnderAnotherName(const std::filesystem::path & file, const KeptFileObserver & observer);
} // namespace microcalc

#endif
