#ifndef microcalc_SavedRun_h
#define microcalc_SavedRun_h

#include "batch/Case.h"

namespace microcalc
{
/** A row of cases.csv, with its findings less their features and pixels. */
struct SavedCase
{
  std::string name;
  ManifestRow row;
  Status      status = Status::Ok;
  bool        marked = false;
  CaseResult  result; ///< Empty unless it is Ok.
};

/** Reads the tables that `analyze` wrote in a folder. Throws Error. */
std::vector<SavedCase>
ReadSavedRun(const std::filesystem::path & folder);
} // namespace microcalc

#endif
