#ifndef microcalc_LearningOptions_h
#define microcalc_LearningOptions_h

#include "options/Command.h"

#include "learning/Experiment.h"
#include "learning/FeatureChoice.h"
#include "microcalc/Model.h"

namespace microcalc::cli
{
/** --features and --positive. */
Options
TableOptions();

/** A paragraph of help that lists the learners. */
std::string
DescribeLearners();

/** Those of --learner, which is a list. */
LearnerList
ChosenLearners(const Arguments & arguments);

/** Reads a table, and tells the user of its classes and patients. */
Examples
ReadExamples(const Arguments & arguments, const std::string & path);

Examples
ExamplesOf(const Arguments & arguments, Table table);

/** Applies --features, and tells the user the choice. */
Names
ChosenFeatures(const Arguments & arguments, const Examples & examples, const Learner * learner);

/** The design of --folds. Throws Error if the table has too few patients for it. */
Design
ChosenDesign(const Arguments & arguments, const Examples & examples, unsigned repeats);

struct ChosenModel
{
  Model       model;
  std::string name; ///< For messages.
};

/** That of --model, or else the embedded one. Throws UsageError if the output would replace it, or an operand. */
ChosenModel
ChooseModel(const Arguments & arguments);

/** Throws Error unless the table's features were measured as the model's were. Other outlines only give a note. */
void
RequireMeasurement(const Table & table, const ChosenModel & chosen);

/** The same, against another table's measurement. */
void
RequireMeasurement(const Table & table, const std::string & expected, const std::string & whose);
} // namespace microcalc::cli

#endif
