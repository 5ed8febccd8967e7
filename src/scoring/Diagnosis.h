#ifndef microcalc_Diagnosis_h
#define microcalc_Diagnosis_h

#include "scoring/Froc.h"

/** Scores beside their truth, for ROC. Malignant is positive, and what has no score or label is left out,
 * except a marked region with no calcification. */
namespace microcalc
{
/** The malignancy of marked findings, and of the clusters that found a lesion if there was a search. */
Outcomes
OutcomesByFinding(const std::vector<ImageWithTruth> & images, const std::vector<Mark> & searchMarks);

/** The highest suspicion of each breast's images, against the worst of their labels. */
Outcomes
OutcomesByBreast(const std::vector<ImageWithTruth> & images);

/** The same from the breasts.csv in a folder of results, with the labels that `analyze` put there. */
struct LabelledBreasts
{
  Outcomes    outcomes;
  std::size_t unlabelled = 0;
  std::size_t unscored = 0;     ///< Of those with a label.
  std::size_t emptyRegions = 0; ///< They have only marked regions with no calcification, and are ranked lowest.
  std::size_t withFailedView = 0;
};

/** Throws Error. */
LabelledBreasts
ReadLabelledBreasts(const std::filesystem::path & folder);
} // namespace microcalc

#endif
