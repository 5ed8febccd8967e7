#ifndef microcalc_Diagnosis_h
#define microcalc_Diagnosis_h

#include "scoring/Froc.h"

/** Scores beside their truth, for ROC. Malignant is positive, and what has no score or label is left out. */
namespace microcalc
{
/** The malignancy of marked findings, and of the clusters that found a lesion if there was a search. */
Outcomes
OutcomesByFinding(const std::vector<JudgedImage> & images, const std::vector<Mark> & searchMarks);

/** The highest suspicion of each breast's images, against the worst of their labels. */
Outcomes
OutcomesByBreast(const std::vector<JudgedImage> & images);
} // namespace microcalc

#endif
