#ifndef microcalc_FeatureTables_h
#define microcalc_FeatureTables_h

#include "options/Command.h"

#include "microcalc/Table.h"

namespace microcalc::cli
{
/** Reads a table to learn from. A manifest of decisions from the report is first measured, as `features` would, with
 * the settings of the call's --model. Throws Error. */
Table
ReadOrMeasureFeatures(const Arguments & arguments, const std::string & path);
} // namespace microcalc::cli

#endif
