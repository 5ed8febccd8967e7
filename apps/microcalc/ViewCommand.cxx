#include "options/ViewCommand.h"

#include <boost/dll/runtime_symbol_info.hpp>
#include <unistd.h>

#include <cstring>

namespace microcalc::cli
{
namespace
{
int
StartViewer(const Arguments & arguments)
{
  std::vector<std::string> words{ boost::dll::program_location().replace_filename("microcalc-view") };
  for (const auto & [name, value] : arguments.given)
  {
    words.push_back("--" + name);
    words.back() += value.empty() ? "" : "=" + value;
  }
  words.insert(words.end(), { "--", arguments.operands[0] });
  std::vector<char *> pointers(words.size() + 1);
  std::transform(words.begin(), words.end(), pointers.begin(), [](std::string & word) { return word.data(); });
  execv(pointers[0], pointers.data());
  throw Error(words[0] + ": cannot be started (" + std::strerror(errno) + "). Build or install the toolkit again.");
}

const Registration viewRegistration(ViewCommand(StartViewer));
} // namespace
} // namespace microcalc::cli
