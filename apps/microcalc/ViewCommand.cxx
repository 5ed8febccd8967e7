#include "options/ViewCommand.h"

#include <cstring>

#ifdef MICROCALC_VIEWER
#  include <sys/auxv.h>
#  include <unistd.h>
#endif

namespace microcalc::cli
{
namespace
{
#ifdef MICROCALC_VIEWER
/** A program of its own, so that no other command needs OpenGL. */
int
StartViewer(const Arguments & arguments)
{
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  const auto * const       self = reinterpret_cast<const char *>(getauxval(AT_EXECFN));
  std::vector<std::string> words{ std::filesystem::canonical(self).replace_filename("microcalc-view") };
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
#else
int
StartViewer(const Arguments &)
{
  throw Error("this build has no window. Run 'microcalc analyze IMAGE -o DIR --write review', and open the report.html "
              "that it writes.");
}
#endif

const Registration viewRegistration(ViewCommand(StartViewer));
} // namespace
} // namespace microcalc::cli
