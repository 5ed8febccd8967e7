#ifndef microcalc_System_h
#define microcalc_System_h

#include <cstdio>
#include <filesystem>
#include <string>

/** What standard C++ lacks, and Windows does in another way than POSIX. */
namespace microcalc
{
/** For a program's start. */
void
PrepareProcess();

bool
IsErrorStreamTerminal();

bool
MayWrite(const std::filesystem::path & path);

/** A file's size, and its times of modification and of last change, each after a space. Unlike the first time, the
 * second cannot be set back. */
std::string
SizeAndTimesOf(const std::filesystem::path & path);

/** A temporary file that goes with the process, or null. */
std::FILE *
OpenScratchFile();
} // namespace microcalc

#endif
