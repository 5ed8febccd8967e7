#ifndef microcalc_Running_h
#define microcalc_Running_h

#include "batch/Case.h"
#include "batch/Workers.h"

namespace microcalc
{
struct BatchOptions
{
  ReadOptions     reading;
  AnalysisOptions analysis; ///< Its masks and threads are set for each case.
  WorkerOptions   workers;
  bool            patches = false; ///< Fill in CaseResult::patch, which Dice needs.
};

/** Analyzes a case's image in this process. Throws Error. */
CaseResult
AnalyzeCase(const Case & item, const Mammogram & mammogram, const BatchOptions & options, unsigned threads);

/** Called in the worker with all that is known of a case, to write its files. What it throws fails the case. */
using KeepCase = std::function<void(const Case &, const Mammogram &, const CaseResult &)>;

/** Analyzes the cases that are still Ok in worker processes, and gives each its result or its reason to fail.
 * The results that come back have no pixels. `done` gets each case as it ends, and the share of them that has. */
void
RunCases(std::vector<Case> &                               cases,
         const BatchOptions &                              options,
         const KeepCase &                                  keep,
         const std::function<void(const Case &, double)> & done);
} // namespace microcalc

#endif
