#ifndef microcalc_AnalysisArguments_h
#define microcalc_AnalysisArguments_h

#include "options/Command.h"

#include "microcalc/Analysis.h"

namespace microcalc::cli
{
Option
ModelOption();

Option
MinConfidenceOption();

/** Those two, and the options of segmentation. */
Options
AnalysisArguments();

/** All but the masks. A model's settings are the defaults of segmentation. */
AnalysisOptions
ParseAnalysis(const Arguments & arguments);
} // namespace microcalc::cli

#endif
