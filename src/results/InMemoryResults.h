#ifndef microcalc_InMemoryResults_h
#define microcalc_InMemoryResults_h

#include "results/ResultTables.h"

namespace microcalc
{
/** Analyzed images of one study, each a case with its whole result, for the interfaces that have no batch. */
struct InMemoryResults
{
  std::vector<Case>       cases;
  std::vector<CaseResult> results;

  void
  Add(const std::string & name, const Mammogram & mammogram, const AnalysisOptions & options);

  /** Takes a function of results/ResultTables.h. */
  Table
  Tabulate(void (*rows)(const FinishedRun &, const RowSink &)) const;
};
} // namespace microcalc

#endif
