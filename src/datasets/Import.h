#ifndef microcalc_Import_h
#define microcalc_Import_h

#include "batch/Workers.h"
#include "microcalc/Table.h"

namespace microcalc
{
struct ImportOptions
{
  std::filesystem::path       download;
  std::filesystem::path       manifestFolder; ///< What the manifest's paths are relative to.
  std::optional<double>       spacingMm;      ///< In place of the data set's own.
  WorkerOptions               workers;
  std::function<void(double)> progress;

  /** A file's path as the manifest gives it. */
  std::string
  Relative(const std::filesystem::path & file) const;
};

struct Imported
{
  Table                    manifest;
  Table                    unmatched{ { "reason", "entry", "detail" } };
  std::vector<std::string> lists;          ///< The data set's own tables that were read.
  bool                     failed = false; ///< Some file is damaged, as opposed to absent.

  void
  List(const std::string & reason, const std::string & entry, const std::string & detail = {})
  {
    unmatched.Add({ reason, entry, detail });
  }

  void
  ListDamaged(const std::string & entry, const std::string & detail)
  {
    List("cannot be read", entry, detail);
    failed = true;
  }
};

/** A row for each calcification case: its mammogram and mask, or failing those, its crop. Throws Error. */
Imported
ImportCbisDdsm(const ImportOptions & options);

/** A row for each calcification lesion and each normal image. Throws Error. */
Imported
ImportMias(const ImportOptions & options);

/** A row for each image, from its name and from INbreast.csv if that is there. Throws Error. */
Imported
ImportInbreast(const ImportOptions & options);

/** The files of a download. Throws Error if it is not a folder. */
std::vector<std::filesystem::path>
DownloadedFiles(const std::filesystem::path & download);
} // namespace microcalc

#endif
