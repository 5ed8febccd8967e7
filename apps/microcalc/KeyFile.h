#ifndef microcalc_KeyFile_h
#define microcalc_KeyFile_h

#include "microcalc/Table.h"
#include "results/Case.h"

/** The one table with patient details, which `analyze --key` writes. */
namespace microcalc::cli
{
Table
KeyTable(const std::vector<Case> & cases, const std::vector<ImageHeader> & headers);

/** Throws UsageError if the path is that of another table. */
void
CheckKeyFile(const std::filesystem::path &    path,
             const std::filesystem::path &    results,
             const std::vector<std::string> & filesOfRun);

/** For its owner alone to read. An earlier key that has other rows is kept under another name. Throws WriteError. */
void
WriteKeyFile(const std::filesystem::path & path, const Table & key);
} // namespace microcalc::cli

#endif
