#include "LearningOptions.h"
#include "Outputs.h"
#include "Progress.h"
#include "report/EvaluationReport.h"

#include "batch/ResultsFolder.h"

#include "learning/Selection.h"
#include "microcalc/Error.h"
#include "support/Text.h"

#include <algorithm>
#include <iostream>
#include <set>

namespace microcalc::cli
{
namespace
{
void
RequireOtherPatients(const Table & training, const Table & test)
{
  const Names                 trained = SuppliedPatientIds(training);
  const Names                 tested = SuppliedPatientIds(test);
  const std::set<std::string> known(trained.begin(), trained.end());
  for (std::size_t row = 0; row < tested.size(); ++row)
  {
    if (!tested[row].empty() && known.contains(tested[row]))
    {
      throw Error(test.Where(test.rows[row]) + ": " + Cite(tested[row]) + " is in " + training.source +
                  " too. Keep each patient in one table, or give --distinct-patients if they only share a number.");
    }
  }
  if (known.contains("") || std::ranges::count(tested, "") != 0)
  {
    std::cerr
      << "Overlap between the two tables cannot be checked, since some rows have no patient ID that you supplied. "
         "To have it checked, give 'features' a manifest with a patient column.\n";
  }
}

Examples
ReadTestExamples(const Arguments & arguments, const Examples & training)
{
  Examples test = ReadExamples(arguments, arguments.Text("test"));
  RequireMeasurement(test.table, MeasurementOf(training.table), training.table.source);
  if (test.positiveClass != training.positiveClass &&
      (test.positiveClass != test.cancerClass || training.positiveClass != training.cancerClass))
  {
    throw Error(test.table.source + ": its positive class is " + test.positiveClass + ", not " +
                training.positiveClass + ". Use the same labels in both tables.");
  }
  if (!arguments.Has("distinct-patients"))
  {
    RequireOtherPatients(training.table, test.table);
  }
  return test;
}

/** The rows of the test table, if there is one, follow those of the training table. */
Dataset
TakeRows(const Examples & training, const std::optional<Examples> & test, const Names & features)
{
  Dataset data = training.Take(features);
  if (test)
  {
    const Dataset more = test->Take(features);
    data.rows.insert(data.rows.end(), more.rows.begin(), more.rows.end());
    data.classes.insert(data.classes.end(), more.classes.begin(), more.classes.end());
    for (const std::size_t group : more.groups)
    {
      data.groups.push_back(training.groups.size() + group);
    }
  }
  return data;
}

Design
HoldOutDesign(std::size_t trainingRows, std::size_t testRows)
{
  const Indices all = Sequence(trainingRows + testRows);
  return { { Split{ Sequence(trainingRows), Indices(all.begin() + trainingRows, all.end()) } } };
}

int
RunEvaluate(const Arguments & arguments)
{
  const std::filesystem::path folder = arguments.Text("output");
  const LearnerList           learners = ChosenLearners(arguments);
  const unsigned              repeats = arguments.Count("repeats", 1, 1000);
  Names                       inputs = arguments.operands;
  if (arguments.Has("test"))
  {
    inputs.push_back(arguments.Text("test"));
    if (arguments.Has("folds") || arguments.Has("repeats"))
    {
      throw UsageError("--test takes the place of --folds and --repeats");
    }
  }

  const Examples training = ReadExamples(arguments, inputs[0]);
  MeasurementOf(training.table); // Refuses a mixture.
  const auto test = arguments.Has("test") ? std::optional(ReadTestExamples(arguments, training)) : std::nullopt;
  Evaluation evaluation{ test ? *test : training,
                         test ? HoldOutDesign(training.classes.size(), test->classes.size())
                              : ChosenDesign(arguments, training, repeats),
                         {} };

  ResultsFolder held(folder, "evaluate", EvaluationFiles(), { inputs.begin(), inputs.end() }, NoteKeptFile);

  // Neighbours in the list that use the same features share their fits.
  Progress      progress(arguments, "Evaluating");
  const Threads threads(arguments.Jobs(), progress.Observer());
  const auto    isDefault = [](const Learner * learner) { return learner == FindLearner("default"); };
  for (auto first = learners.begin(); first != learners.end();)
  {
    const auto     last = isDefault(*first) ? first + 1 : std::find_if(first, learners.end(), isDefault);
    const Names    features = ChosenFeatures(arguments, training, *first);
    const Dataset  data = TakeRows(training, test, features);
    const Selector select = [&](const Indices & rows) { return SelectFeatures(data.WithRows(rows)); };
    const auto share = [&](auto learner) { return static_cast<double>(learner - learners.begin()) / learners.size(); };
    const auto result = RunExperiment(data,
                                      evaluation.design,
                                      { first, last },
                                      arguments.Has("select") ? select : Selector(),
                                      threads.Part(share(first), share(last)));
    progress.Clear();
    for (const Outcomes & outcomes : result.byLearner)
    {
      evaluation.learners.push_back({ { (*first++)->name, outcomes }, features, result.selections });
    }
  }
  std::cout << WriteEvaluation(held, evaluation);
  arguments.Note("Wrote " + (folder / "summary.json").string() + ", with the predictions and plots beside it.");
  return ExitSuccess;
}

const Registration evaluateRegistration(
  { "evaluate",
    "TABLE",
    "Measure classifiers on patients that they have not seen",
    "Cross-validates by patient, with scaling, selection and calibration inside each training fold.\n"
    "Writes summary.json, predictions.csv, and two plots as PNG and SVG. Each further learner is\n"
    "compared with the first." +
      DescribeLearners(),
    "microcalc evaluate features.csv --learner stack,vote --folds 10 --repeats 10 -o evaluation",
    Join({ { { "output,o", "DIR", "the folder to write" },
             { "learner", "LIST", "one or more of the above", "default" },
             { "folds", "N|loo", "stratified folds, or loo to leave out a patient at a time", "10" },
             { "repeats", "N", "repeats of the folds, with seeds 1 to N", "1" },
             { "select", "", "select features in each training fold" },
             { "test", "TABLE", "train on the first table and test on this one" },
             { "distinct-patients", "", "the two tables number their patients separately" } },
           TableOptions() }),
    RunEvaluate });
} // namespace
} // namespace microcalc::cli
