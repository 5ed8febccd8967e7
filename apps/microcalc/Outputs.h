#ifndef microcalc_Outputs_h
#define microcalc_Outputs_h

#include <filesystem>
#include <string>
#include <vector>

namespace microcalc::cli
{
/** Throws UsageError if writing the output would replace one of the inputs, under any of its names. */
void
ProtectInputs(const std::filesystem::path & output, const std::vector<std::string> & inputs);
} // namespace microcalc::cli

#endif
