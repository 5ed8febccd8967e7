#ifndef microcalc_cli_AnalyzeOutputs_h
#define microcalc_cli_AnalyzeOutputs_h

#include "batch/ResultsFolder.h"
#include "options/Command.h"

#include "batch/CaseStore.h"
#include "batch/OutcomeJoin.h"
#include "export/DicomResults.h"

/** The files that `analyze` can write. */
namespace microcalc::cli
{
Option
WriteOption();

/** Those that a call asks for. */
class WantedOutputs
{
public:
  /** Throws UsageError. */
  WantedOutputs(const Arguments & arguments, const BatchOptions & options);

  /** Takes a word of --write. */
  bool
  Has(const std::string & word) const
  {
    return m_Words.contains(word);
  }

  bool
  HasDicom() const
  {
    return m_Provenance.has_value();
  }

  CaseStore::Names
  FilesOfCase() const;

  std::vector<std::string>
  FilesOfRun(const std::vector<Case> & cases) const;

  /** The join is null without --outcomes. Throws Error. */
  void
  WriteRun(ResultsFolder & folder, const FinishedRun & run, const OutcomeJoin * join) const;

  /** Analyzes a case in this process, writes some of its files into a folder, and returns its result's text. */
  std::string
  MakeCaseFiles(const Case &                  item,
                BatchOptions                  options,
                unsigned                      threads,
                const std::filesystem::path & folder,
                const CaseStore::Names &      files) const;

private:
  std::set<std::string>     m_Words;
  bool                      m_HasOutcomes;
  std::optional<Provenance> m_Provenance; ///< If DICOM objects are wanted.
};
} // namespace microcalc::cli

#endif
