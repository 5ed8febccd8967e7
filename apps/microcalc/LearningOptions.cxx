#include "LearningOptions.h"

#include "FeatureTables.h"
#include "Outputs.h"
#include "microcalc/Analysis.h"
#include "microcalc/Error.h"
#include "support/Text.h"

#include <algorithm>
#include <iostream>

namespace microcalc::cli
{
Options
TableOptions()
{
  Names sets;
  for (const NamedFeatures & set : NamedFeatureSets())
  {
    sets.push_back(set.name);
  }
  return { { "features",
             "LIST",
             "columns, or the sets " + JoinWords(sets) +
               " (default: our features if the table has any, else its numeric columns)" },
           { "positive", "LABEL", "the positive class (default: malignant, an ARFF's second class, or 1)" } };
}

std::string
DescribeLearners()
{
  std::string text = "\n\nLearners:";
  for (const Learner & learner : Learners())
  {
    text += "\n  " + learner.name + std::string(16 - learner.name.size(), ' ') + learner.summary;
  }
  return text;
}

LearnerList
ChosenLearners(const Arguments & arguments)
{
  LearnerList learners;
  for (const std::string & name : arguments.List("learner"))
  {
    const Learner * learner = FindLearner(name);
    if (learner == nullptr)
    {
      throw UsageError("there is no learner " + Cite(name) + DescribeLearners());
    }
    if (std::ranges::count(learners, learner) == 0)
    {
      learners.push_back(learner);
    }
  }
  if (learners.empty())
  {
    throw UsageError("--learner needs a name" + DescribeLearners());
  }
  return learners;
}

Examples
ReadExamples(const Arguments & arguments, const std::string & path)
{
  return ExamplesOf(arguments, ReadOrMeasureFeatures(arguments, path));
}

Examples
ExamplesOf(const Arguments & arguments, Table table)
{
  Examples      examples(std::move(table), arguments.TextOrEmpty("positive"));
  const Dataset labels = examples.Take({});
  arguments.Note(
    examples.table.source + ": " + std::to_string(labels.Size()) + " rows, " + std::to_string(labels.Positives()) +
    " of them " + examples.positiveClass +
    (examples.groupedBy.empty()
       ? ". With no patient column, each row counts as a patient."
       : ", in " + std::to_string(labels.GroupCount()) + " groups by " + JoinWords(examples.groupedBy, " or ") + ".") +
    (examples.unlabelled == 0 ? ""
                              : " Skipped because they have no label: " + std::to_string(examples.unlabelled) + "."));
  return examples;
}

Names
ChosenFeatures(const Arguments & arguments, const Examples & examples, const Learner * learner)
{
  Names features = ChooseFeatures(examples, arguments.Has("features") ? arguments.List("features") : Names(), learner);
  arguments.Note("Features (" + std::to_string(features.size()) + "): " + JoinWords(features));
  if (const std::string leftOut = DescribeLeftOut(examples, features); !leftOut.empty() && !arguments.Has("features"))
  {
    std::cerr << examples.table.source << ": " << leftOut << '\n';
  }
  return features;
}

Design
ChosenDesign(const Arguments & arguments, const Examples & examples, unsigned repeats)
{
  const Dataset     labels = examples.Take({});
  const std::size_t folds = arguments.Text("folds") == "loo" ? LeaveOneOut : arguments.Count("folds", 2, 1000);

  examples.RequireTwoPatientsEach();
  if (folds != LeaveOneOut && folds > labels.GroupCount())
  {
    throw Error(examples.table.source + ": has " + std::to_string(labels.GroupCount()) + " patients, too few for " +
                std::to_string(folds) + " folds. Give fewer with --folds, or --folds loo.");
  }
  return CrossValidationDesign(labels, folds, repeats);
}

ChosenModel
ChooseModel(const Arguments & arguments)
{
  ProtectInputs(arguments.Text("output"), arguments.operands);
  if (!arguments.Has("model"))
  {
    return { *EmbeddedModel(), "the embedded model" };
  }
  const std::string & file = arguments.Text("model");
  ProtectInputs(arguments.Text("output"), { file });
  return { Model::Load(file), file };
}

void
RequireMeasurement(const Table & table, const ChosenModel & chosen)
{
  const std::string & expected = chosen.model.Measurement();
  const std::string   outlines = OutlinesOf(table);
  const auto revision = [](const std::string & measurement) { return measurement.substr(measurement.rfind(' ') + 1); };
  // The settings of segmentation play no part in a user's own outlines.
  if (outlines != UserOutlines || revision(MeasurementOf(table)) != revision(expected))
  {
    RequireMeasurement(table, expected, chosen.name);
  }
  if (const std::string note = DescribeOtherOutlines(chosen.model, outlines); !note.empty())
  {
    std::cerr << table.source << ": " << note << '\n';
  }
}

void
RequireMeasurement(const Table & table, const std::string & expected, const std::string & whose)
{
  const std::string measurement = MeasurementOf(table);
  if (!measurement.empty() && !expected.empty() && measurement != expected)
  {
    throw Error(table.source + ": its measurement is " + Cite(measurement) + ", but that of " + whose + " is " +
                Cite(expected) + ". Measure both alike with 'microcalc features', and train again if need be.");
  }
}
} // namespace microcalc::cli
