#ifndef microcalc_SavedRun_h
#define microcalc_SavedRun_h

#include "results/Case.h"
#include "microcalc/Table.h"

namespace microcalc
{
/** A row of cases.csv, with its findings less their features and pixels. */
struct SavedCase
{
  std::string name;
  ManifestRow row;
  Status      status = Status::Ok;
  bool        marked = false;
  bool        countsForBreast = true;
  CaseResult  result; ///< Empty unless it is Ok.

  /** Whether it has no score because nothing was found in its marked region. ROC then ranks it lowest. */
  bool
  IsEmptyRegion() const
  {
    const auto & findings = result.analysis.findings;
    return marked && findings.size() == 1 && findings.front().calcifications.empty() && !findings.front().malignancy;
  }

  std::optional<double>
  Suspicion() const
  {
    return IsEmptyRegion() ? 0 : result.analysis.suspicion;
  }
};

/** One of the tables of a finished run. Throws Error. */
Table
ReadRunTable(const std::filesystem::path & folder, const char * name);

/** Reads the tables that `analyze` wrote in a folder. Throws Error. */
std::vector<SavedCase>
ReadSavedRun(const std::filesystem::path & folder);
} // namespace microcalc

#endif
