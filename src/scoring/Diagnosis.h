#ifndef microcalc_Diagnosis_h
#define microcalc_Diagnosis_h

#include "scoring/Froc.h"

/** Scores beside their truth, for ROC. Malignant is positive, and what has no score or label is left out,
 * except a marked region with no calcification. */
namespace microcalc
{
/** A finding or a breast. */
struct ScoredUnit
{
  std::string key; ///< The same in every run on these images.
  double      score = 0;
  bool        isMalignant = false;
  std::size_t patient = 0;
  std::string group; ///< What it has in the column that makes the subgroups.
};

using ScoredUnits = std::vector<ScoredUnit>;

Outcomes
OutcomesOf(const ScoredUnits & units);

/** The malignancy of marked findings, and of the clusters that found a lesion if there was a search. */
ScoredUnits
ScoresByFinding(const std::vector<ImageWithTruth> & images,
                const std::vector<Mark> &           searchMarks,
                const std::string &                 column);

/** The highest suspicion of each breast's images, against the worst of their labels. One whose rows differ in the
 * column is in the group "mixed". */
ScoredUnits
ScoresByBreast(const std::vector<ImageWithTruth> & images, const std::string & column);

/** The same from the breasts.csv in a folder of results, with the labels that `analyze` put there. */
struct LabelledBreasts
{
  ScoredUnits units;
  std::size_t unlabelled = 0;
  std::size_t unscored = 0;     ///< Of those with a label.
  std::size_t emptyRegions = 0; ///< They have only marked regions with no calcification, and are ranked lowest.
  std::size_t withFailedView = 0;
};

/** Throws Error. */
LabelledBreasts
ReadLabelledBreasts(const std::filesystem::path & folder, const std::string & column);
} // namespace microcalc

#endif
