#ifndef microcalc_ResultTables_h
#define microcalc_ResultTables_h

#include "results/Case.h"
#include "microcalc/Features.h"
#include "table/RowStream.h"

/** The tables of docs/outputs.md, from cases that have ended. */
namespace microcalc
{
void
CasesTable(const FinishedRun & run, const RowSink & add);

void
BreastsTable(const FinishedRun & run, const RowSink & add);

void
ClustersTable(const FinishedRun & run, const RowSink & add);

void
CalcificationsTable(const FinishedRun & run, const RowSink & add);

/** Every calcification, in a finding or not. */
void
InventoryTable(const FinishedRun & run, const RowSink & add);

/** A search's findings get no label, except the most confident one of each image if `labelTop` is set. */
void
FeaturesTable(const FinishedRun &          run,
              const SegmentationSettings & settings,
              FeatureSet                   set,
              bool                         labelTop,
              const RowSink &              add);
} // namespace microcalc

#endif
