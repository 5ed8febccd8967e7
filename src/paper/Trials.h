#ifndef microcalc_Trials_h
#define microcalc_Trials_h

#include "learning/Experiment.h"
#include "preview/PerformancePlots.h"
#include "paper/Reproduction.h"

#include <tuple>

namespace microcalc
{
enum class Scheme : std::uint8_t
{
  TenFolds,
  LeaveOut,
  Selecting,      ///< Ten folds, each with the features that are selected from its training rows.
  SelectingCommon ///< The same, with those selected from both the enhanced and the unenhanced images.
};

/** The images that features are selected from. The paper calls the first two lists alpha and beta. */
enum SelectedFrom : std::size_t
{
  FromUnenhanced,
  FromEnhanced,
  FromBoth
};

struct Trial
{
  std::string features; ///< A named set.
  Scheme      scheme = Scheme::TenFolds;
  Variant     variant = Enhanced;

  bool
  operator<(const Trial & other) const
  {
    return std::tie(features, scheme, variant) < std::tie(other.features, other.scheme, other.variant);
  }
};

/** Every cross-validation that the paper reports, on one cohort. */
class Trials
{
public:
  /** Runs those that are not in the cache. Throws Error if the cohort is too small. */
  Trials(const Cohort & measured, const StudyOptions & options, const Threads::Observer & progress);

  const NamedOutcomes &
  Result(const Trial & trial, const std::string & learner) const
  {
    return m_Results.at(trial).at(learner);
  }

  const Cohort & cohort;
  Dataset        labels;
  Design         tenFolds;

  /** What each training fold selects from the 51 features, by SelectedFrom. */
  std::array<std::vector<Indices>, 3> selections;

  /** The mean number of features that a trial selected. */
  std::map<Trial, double> selected;

  /** Ranking by the area of the reader's mark, with no learning. */
  NamedOutcomes
  RegionArea() const
  {
    return { "Area of the ROI alone", { labels.classes, labels.groups, { cohort.regionAreas } } };
  }

private:
  void
  Run(const Trial & trial, const Names & learners, const StudyOptions & options, const Threads & threads);

  std::vector<Examples>                                 m_Examples; // By variant.
  std::map<Trial, std::map<std::string, NamedOutcomes>> m_Results;
};
} // namespace microcalc

#endif
