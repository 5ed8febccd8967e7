#include "Outputs.h"

#include "options/Command.h"

namespace microcalc::cli
{
void
ProtectInputs(const std::filesystem::path & output, const std::vector<std::string> & inputs)
{
  for (const std::string & input : inputs)
  {
    std::error_code absent;
    if (std::filesystem::equivalent(output, input, absent))
    {
      throw UsageError(output.string() + " is an input, and would be overwritten. Choose another output.");
    }
  }
}
} // namespace microcalc::cli
