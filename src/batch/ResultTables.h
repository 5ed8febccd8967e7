#ifndef microcalc_ResultTables_h
#define microcalc_ResultTables_h

#include "batch/Case.h"
#include "microcalc/Features.h"
#include "microcalc/Table.h"

/** The tables of docs/outputs.md, from cases that have ended. */
namespace microcalc
{
Table
CasesTable(const std::vector<Case> & cases);

Table
BreastsTable(const std::vector<Case> & cases);

Table
ClustersTable(const std::vector<Case> & cases);

Table
CalcificationsTable(const std::vector<Case> & cases);

/** A search's findings get no label, except the most confident one of each image if `labelTop` is set. */
Table
FeaturesTable(const std::vector<Case> & cases, const SegmentationSettings & settings, FeatureSet set, bool labelTop);

/** The highest of a case's findings. */
std::optional<double>
HighestMalignancy(const Analysis & analysis);
} // namespace microcalc

#endif
