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

/** Each throws UsageError if the output names a file that is not of the kind that the command writes. */
void
ProtectOtherTables(const std::filesystem::path &    output,
                   const std::vector<std::string> & columns,
                   const std::string &              command);
void
ProtectAllButModels(const std::filesystem::path & output);
void
ProtectOtherImages(const std::filesystem::path & output);
void
ProtectAllButPreviews(const std::filesystem::path & output);

/** Tells the user that a file was renamed, and not replaced. */
void
NoteKeptFile(const std::filesystem::path & file, const std::filesystem::path & keptAs);
} // namespace microcalc::cli

#endif
