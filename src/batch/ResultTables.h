#ifndef microcalc_ResultTables_h
#define microcalc_ResultTables_h

#include "batch/OutcomeJoin.h"
#include "microcalc/Features.h"
#include "microcalc/Table.h"

/** The tables of docs/outputs.md, from cases that have ended. */
namespace microcalc
{
/** Takes a table's header, and then each of its rows, so that no table need be held whole. */
using RowSink = std::function<void(std::vector<std::string>)>;

void
CasesTable(const FinishedRun & run, const RowSink & add);

void
BreastsTable(const FinishedRun & run, const RowSink & add);

void
ClustersTable(const FinishedRun & run, const RowSink & add);

void
CalcificationsTable(const FinishedRun & run, const RowSink & add);

/** What an outcomes sheet and a run's breasts do not have of each other. It names no one. */
void
UnmatchedTable(const OutcomeJoin & join, const RowSink & add);

/** A search's findings get no label, except the most confident one of each image if `labelTop` is set. */
Table
FeaturesTable(const FinishedRun & run, const SegmentationSettings & settings, FeatureSet set, bool labelTop);
} // namespace microcalc

#endif
