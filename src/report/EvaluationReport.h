#ifndef microcalc_EvaluationReport_h
#define microcalc_EvaluationReport_h

#include "batch/ResultsFolder.h"
#include "learning/Examples.h"
#include "learning/Experiment.h"
#include "preview/PerformancePlots.h"

namespace microcalc
{
struct EvaluatedLearner
{
  NamedOutcomes        result;
  Names                features;
  std::vector<Indices> selections; ///< In each fold; empty without selection.
};

struct Evaluation
{
  const Examples &              tested;
  Design                        design;
  std::vector<EvaluatedLearner> learners;
};

/** The names of the files that WriteEvaluation writes. */
const Names &
EvaluationFiles();

/** Returns the results as text for a terminal. */
std::string
WriteEvaluation(ResultsFolder & folder, const Evaluation & evaluation);
} // namespace microcalc

#endif
