#ifndef microcalc_cli_Batch_h
#define microcalc_cli_Batch_h

#include "options/Command.h"

#include "batch/Planning.h"
#include "batch/Running.h"

/** What `analyze` and `features` share. */
namespace microcalc::cli
{
/** Those for spacing, regions, the search, segmentation and workers. */
Options
BatchCommandOptions();

BatchOptions
ParseBatchOptions(const Arguments & arguments);

/** Lists the operands' cases and reads their headers, which `useHeaders` may look at before they are dropped. */
std::vector<Case>
PlanBatch(const Arguments &                                                                  arguments,
          const BatchOptions &                                                               options,
          const EarlierCases &                                                               earlier = {},
          const std::function<void(std::vector<Case> &, const std::vector<ImageHeader> &)> & useHeaders = {});

/** Makes a job on cases from a call. Declare it at namespace scope, as a JobMaker. */
class CaseJobMaker
{
public:
  using Make = CaseWork (*)(const Arguments &, const BatchOptions &);

  CaseJobMaker(const std::string & name, Make make);

  /** The options are those that ParseBatchOptions() gives for the call. */
  Job
  operator()(const Arguments & arguments, const BatchOptions & options) const;

private:
  Make     m_Make;
  JobMaker m_Maker;
};

/** Shows progress, and each failure as it happens. `done` gets each case after its work, with its result's text. */
void
RunBatch(const Arguments &                                              arguments,
         std::vector<Case> &                                            cases,
         const BatchOptions &                                           options,
         const Job &                                                    job,
         const std::function<void(const Case &, const std::string &)> & done);

/** Tells how many cases were analyzed, skipped and failed, and why. Returns the exit status. */
int
ReportBatch(const Arguments & arguments, const std::vector<Case> & cases, const BatchOptions & options);
} // namespace microcalc::cli

#endif
