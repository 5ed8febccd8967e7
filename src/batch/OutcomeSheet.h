#ifndef microcalc_OutcomeSheet_h
#define microcalc_OutcomeSheet_h

#include <filesystem>
#include <string>
#include <vector>

namespace microcalc
{
/** What is known of one breast from biopsy or follow-up. Its identifiers must not reach a result or a log. */
struct OutcomeRow
{
  std::size_t line = 0;
  std::string patientId;
  std::string accession;
  std::string date;  ///< YYYYMMDD, or empty.
  std::string sides; ///< "L", "R" or "LR".
  std::string label; ///< Normal, benign or malignant, in lower case; or empty, if the row has none yet.
  std::string fault; ///< Why the row cannot be used, with the cure; or empty.
};

/** Throws Error if it lacks a column that is needed, or has no rows. */
std::vector<OutcomeRow>
ReadOutcomeSheet(const std::filesystem::path & path);
} // namespace microcalc

#endif
