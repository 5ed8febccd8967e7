#ifndef microcalc_Running_h
#define microcalc_Running_h

#include "results/Case.h"
#include "batch/Workers.h"

namespace microcalc
{
struct BatchOptions
{
  std::filesystem::path modelFile; ///< Empty for the embedded model. DICOM objects give its name.
  ReadOptions           reading;
  AnalysisOptions       analysis; ///< Its masks and threads are set for each case.
  WorkerOptions         workers;
  bool                  patches = false; ///< Fill in CaseResult::patch, which Dice needs.
};

/** Analyzes a case's image in this process. Throws Error. */
CaseResult
AnalyzeCase(const Case & item, const Mammogram & mammogram, const BatchOptions & options, unsigned threads);

/** Gives the text of a case's result.json, or nothing to leave the case for later. What it throws fails the case. */
using CaseWork = std::function<std::string(const Case &, unsigned threads)>;

/** For a job that RunCases() takes. */
Task
TaskOf(CaseWork work);

/** Gets a case after its work, with that text and the share of the cases that is through. */
using CaseDone = std::function<void(const Case &, const std::string &, double)>;

/** Works in other processes on the cases that are Ok and have no summary, and gives each a summary or its reason to
 * end. A WriteError would befall every case, so it stops the run: this throws Error. */
void
RunCases(std::vector<Case> & cases, const WorkerOptions & workers, const Job & job, const CaseDone & done);
} // namespace microcalc

#endif
