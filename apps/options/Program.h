#ifndef microcalc_Program_h
#define microcalc_Program_h

#include "options/Command.h"

namespace microcalc::cli
{
/** Parses the words and runs the command. Problems go to stderr under the program's name. Returns the exit status. */
int
RunCommand(const std::string & program, const Command & command, const std::vector<std::string> & words);
} // namespace microcalc::cli

#endif
