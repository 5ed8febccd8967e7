#ifndef microcalc_Experiment_h
#define microcalc_Experiment_h

#include "learning/Folds.h"
#include "learning/Learners.h"
#include "learning/Metrics.h"

#include <limits>

namespace microcalc
{
/** As a number of folds: one for each patient. */
constexpr std::size_t LeaveOneOut = std::numeric_limits<std::size_t>::max();

/** The folds of each repeat. */
using Design = std::vector<std::vector<Split>>;

/** Repeat r has seed r, from 1. Leaving one out is done once, since it has no chance in it. */
Design
CrossValidationDesign(const Dataset & data, std::size_t folds, unsigned repeats);

/** Chooses columns from the given training rows alone. If it chooses none, all are used. */
using Selector = std::function<Indices(const Indices & trainingRows)>;

struct ExperimentResult
{
  std::vector<Outcomes> byLearner;  ///< Of the rows that were tested, in their order.
  std::vector<Indices>  selections; ///< The selector's choice in each fold.
};

/** Fits the learners to each split's training rows, sharing what they have in common, and predicts its test rows. */
ExperimentResult
RunExperiment(const Dataset &     data,
              const Design &      design,
              const LearnerList & learners,
              const Selector &    selector,
              const Threads &     threads);

/** In how many of the selections each column occurs. */
Indices
CountSelections(const std::vector<Indices> & selections, std::size_t width);

/** The columns that were selected at all, the most frequent first. */
Indices
MostSelected(const Indices & counts);
} // namespace microcalc

#endif
