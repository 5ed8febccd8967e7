#ifndef microcalc_Scoring_h
#define microcalc_Scoring_h

#include "microcalc/Analysis.h"
#include "microcalc/Stages.h"

namespace microcalc
{
/** Sets each finding's malignancy and reasons, and the image's suspicion, or else says why the model does not apply.
 * The `others` are the candidates that are not reported. */
void
Score(Analysis & analysis, const std::vector<Cluster> & others, const Image & image, const AnalysisOptions & options);
} // namespace microcalc

#endif
