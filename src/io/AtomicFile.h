#ifndef microcalc_AtomicFile_h
#define microcalc_AtomicFile_h

#include <filesystem>
#include <string_view>

namespace microcalc
{
/** Writes a file whole or not at all, creating its folder if need be. Throws Error. */
void
WriteFileAtomically(const std::filesystem::path & path, std::string_view content);
} // namespace microcalc

#endif
