#ifndef microcalc_Manual_h
#define microcalc_Manual_h

#include <filesystem>

namespace microcalc::cli
{
constexpr const char * ProgramSummary =
  "Finds microcalcification clusters in mammograms, and tells benign from malignant";

/** microcalc.1, and a page for each command. */
void
WriteManPages(const std::filesystem::path & folder);

/** The tables of docs/features.md. */
std::string
FeatureReference();
} // namespace microcalc::cli

#endif
