#ifndef microcalc_cli_Batch_h
#define microcalc_cli_Batch_h

#include "Command.h"

#include "batch/Planning.h"
#include "batch/Running.h"

/** What `analyze` and `features` share. */
namespace microcalc::cli
{
/** Those for spacing, regions, the search, segmentation and workers. */
Options
BatchCommandOptions();

BatchOptions
ParseBatchOptions(const Arguments & arguments, const SegmentationSettings & defaults = {});

/** Lists the operands' cases and reads their headers. */
std::vector<Case>
PlanBatch(const Arguments & arguments, const BatchOptions & options);

/** Shows progress, and each failure as it happens. `abandon` gets the cases that were begun and have no result. */
void
RunBatch(const Arguments &                         arguments,
         std::vector<Case> &                       cases,
         const BatchOptions &                      options,
         const KeepCase &                          keep,
         const std::function<void(const Case &)> & abandon);

/** Tells how many cases were analyzed, skipped and failed, and why. Returns the exit status. */
int
ReportBatch(const Arguments & arguments, const std::vector<Case> & cases, const BatchOptions & options);
} // namespace microcalc::cli

#endif
