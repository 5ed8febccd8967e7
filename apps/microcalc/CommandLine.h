#ifndef microcalc_cli_CommandLine_h
#define microcalc_cli_CommandLine_h

#include <string>
#include <vector>

namespace microcalc::cli
{
/** Takes the words after `microcalc`. Returns the exit status. */
int
RunCommandLine(const std::vector<std::string> & words);
} // namespace microcalc::cli

#endif
