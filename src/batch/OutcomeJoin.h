#ifndef microcalc_OutcomeJoin_h
#define microcalc_OutcomeJoin_h

#include "results/Case.h"
#include "batch/OutcomeSheet.h"
#include "table/RowStream.h"

namespace microcalc
{
struct OutcomeJoin
{
  std::size_t labelledBreasts = 0;

  /** A row of the sheet that fits no breast, by its line, and why. */
  std::vector<std::pair<std::size_t, std::string>> unusedRows;

  /** The first case of each breast that no row fits. */
  std::vector<const Case *> unlabelledBreasts;
};

/** Sets the label of each listed case whose breast the sheet has, by the rules of docs/archives.md. */
OutcomeJoin
JoinOutcomes(const std::vector<OutcomeRow> &  sheet,
             std::vector<Case> &              cases,
             const std::vector<ImageHeader> & headers);

/** What an outcomes sheet and a run's breasts do not have of each other. It names no one. */
void
UnmatchedTable(const OutcomeJoin & join, const RowSink & add);
} // namespace microcalc

#endif
