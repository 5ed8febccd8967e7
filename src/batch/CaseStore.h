#ifndef microcalc_CaseStore_h
#define microcalc_CaseStore_h

#include "batch/CaseNames.h"
#include "batch/KeptFiles.h"
#include "batch/Running.h"

#include <set>

namespace microcalc
{
/** The finished cases of an output folder.
 *
 * Each has a hidden record, which holds its result, a digest of all that the result depends on, and the names and
 * digests of the files in the case's folder. Only those files are ever replaced or removed, and only while nobody
 * has changed them. Several processes, on
 * several machines, may use one store.
 */
class CaseStore
{
public:
  using Names = std::set<std::string>;

  /** Writes some files of a case into an empty folder, and returns its result's text. A file may be left out.
   * A name with no extension is that of a folder of files. */
  using Maker = std::function<std::string(const std::filesystem::path & folder, const Names & files)>;

  /** A case is finished when it was made with these options, and asked for at least these files. Writes nothing. */
  CaseStore(std::filesystem::path folder, const BatchOptions & options, Names files);

  bool
  IsEmpty() const;

  /** The text of a case's result if it is finished, whole and up to date; otherwise empty. */
  std::string
  Reusable(const Case & item) const;

  /** Makes a case and puts it in place, whole. Throws WriteError, or Error if someone else's file is in the way. */
  std::string
  Make(const Case & item, const Maker & make, const KeptFileObserver & onKept) const;

  /** Throws Error. */
  CaseResult
  Load(const Case & item) const;

  /** Removes what a worker left half written. The case's earlier results stay. */
  void
  RemoveTemporary(const Case & item) const;

  /** How many cases are kept. */
  std::size_t
  Count() const;

private:
  std::string
  KeyOf(const Case & item) const;

  std::filesystem::path m_Folder;
  ReadOptions           m_Reading;
  std::string           m_Settings;
  Names                 m_Files;
};

/** The finished cases of an output folder, which need not exist. */
EarlierCases
ReadEarlierCases(const std::filesystem::path & folder);

/** Whether a file is one that a store put in a case's folder. */
bool
IsCaseOutput(const std::filesystem::path & file);

/** Changes whenever the files that a case reads do, or the spacing, polarity or region with which it reads them. */
std::string
StampOfInputs(const Case & item, const ReadOptions & reading);
} // namespace microcalc

#endif
