#include "LearningOptions.h"

#include "FeatureTables.h"
#include "Outputs.h"
#include "learning/Algorithms.h"
#include "learning/Ensembles.h"
#include "learning/Metrics.h"
#include "microcalc/Analysis.h"
#include "microcalc/Model.h"
#include "support/Files.h"
#include "support/Text.h"
#include "table/Vocabulary.h"
#include <iostream>

namespace microcalc::cli
{
namespace
{
constexpr std::size_t LeastRowsPerClass = 10;
constexpr std::size_t LeastDecisionsPerClass = 5;

/** The rows that the model scores. */
Dataset
ScoredRows(const Examples & examples, const Model & model)
{
  Indices rows;
  for (std::size_t row = 0; row < examples.table.rows.size(); ++row)
  {
    if (!HasNoCalcification(examples.table, examples.table.rows[row]))
    {
      rows.push_back(row);
    }
  }
  return examples.Take(model.Features()).WithRows(rows);
}

/** Recalibration keeps the model's ranking, so that ranking must hold on the table. */
void
RequireEvidence(const Dataset & data, const Model & model, const std::string & source)
{
  if (const std::size_t fewer = std::min(data.Positives(), data.Size() - data.Positives()); fewer < LeastRowsPerClass)
  {
    throw Error(source + ": one class has only " + Counted(fewer, "row") +
                " with calcifications. Recalibration needs at least " + std::to_string(LeastRowsPerClass) +
                " of each class: add cases.");
  }
  Outcomes outcomes{ data.classes, data.groups, { {} } };
  for (const Values & row : data.rows)
  {
    outcomes.repeats.front().push_back(model.Predict(row));
  }
  if (const double auc = MeasurePerformance(outcomes).auc.value; auc <= 0.5)
  {
    throw Error(
      source + ": the model ranks these rows no better than chance (AUC " + FormatFixed(auc, 2) +
      "). Check that the labels are not reversed. If they are right, fit a new model with 'microcalc train'.");
  }
}

Model
WithRecalibratedMalignancy(const Arguments & arguments, const Table & table, const Model & model)
{
  const Examples examples = ExamplesOf(arguments, table);
  const bool     bothCancer = examples.positiveClass == examples.cancerClass &&
                              model.Description().positiveClass == model.Description().cancerClass;
  if (examples.positiveClass != model.Description().positiveClass && !bothCancer)
  {
    throw UsageError("the model gives the probability of '" + model.Description().positiveClass +
                     "', and the table's positive class is '" + examples.positiveClass +
                     "'. Relabel the table, or give --positive.");
  }
  const Dataset data = ScoredRows(examples, model);
  RequireEvidence(data, model, table.source);
  ModelDescription description = model.Description();
  description.training.note += " Recalibrated on " + std::to_string(data.Size()) + " rows, " +
                               std::to_string(data.Positives()) + " of them " + examples.positiveClass + ".";
  arguments.Note("Malignancy now suits this table's share of cancers, and ranks findings as before.");
  return { description, Recalibrated(model.Fit(), data) };
}

/** In a labelled clusters.csv, a finding that is labelled normal was rejected, and any other confirmed. */
void
AddDecisionsFromLabels(Table & table)
{
  const auto label = FindColumn(table, Column::Label);
  if (table.Find("decision") || !table.Find("lesion_malignancy") || !label)
  {
    return;
  }
  const std::vector<std::string> labels = StandardLabels(table, label);
  table.columns.emplace_back("decision");
  for (Table::Row & row : table.rows)
  {
    const std::string & word = labels[&row - table.rows.data()];
    const bool          isDecision = IsOneOf(word, { "confirmed", "rejected" });
    row.cells.push_back(word.empty() || isDecision ? word : (word == "normal" ? "rejected" : "confirmed"));
    row.cells[*label] = isDecision ? "" : row.cells[*label];
  }
}

/** The log odds of each reviewed finding's confidence, and whether it was confirmed. */
Dataset
ReviewedConfidences(const Table & table)
{
  Dataset data;
  for (const Table::Row & row : table.rows)
  {
    const Decision decision = table.Find("confidence") ? DecisionOf(table, row) : Decision::None;
    if (decision == Decision::Confirmed || decision == Decision::Rejected)
    {
      if (const double confidence = table.Number(row, table.Require("confidence")); confidence > 0)
      {
        data.rows.push_back({ Prediction::FromProbability(confidence).logOdds });
        data.classes.push_back(decision == Decision::Confirmed ? 1 : 0);
      }
    }
  }
  return data;
}

Model
WithRecalibratedConfidence(const Arguments &   arguments,
                           const Dataset &     reviewed,
                           const std::string & source,
                           const Model &       model)
{
  const std::size_t rejected = reviewed.Size() - reviewed.Positives();
  const std::string counts =
    std::to_string(reviewed.Positives()) + " confirmed and " + std::to_string(rejected) + " rejected findings";
  if (std::min(rejected, reviewed.Positives()) < LeastDecisionsPerClass)
  {
    throw Error(source + ": has " + counts + ". Recalibrating confidence needs at least " +
                std::to_string(LeastDecisionsPerClass) + " of each: review more.");
  }
  const Values     line = FitLogistic(reviewed, { /*penalty*/ 2, /*expectedWeight*/ 1, /*leastWeight*/ 0.1 }).arrays[0];
  ModelDescription description = model.Description();
  auto & [slope, intercept] = description.confidenceLine;
  slope *= line[0];
  intercept = line[0] * intercept + line[1];
  description.training.note += " Confidence recalibrated on " + counts + ".";
  arguments.Note("Confidence is recalibrated on " + counts + ": what was 0.5 is now " +
                 FormatFixed(Prediction::FromLogOdds(line[1]).probability, 2) + ".");
  return { description, model.Fit() };
}

int
RunRecalibrate(const Arguments & arguments)
{
  const std::string & output = arguments.Text("output");
  const ChosenModel   chosen = ChooseModel(arguments);
  ProtectAllButModels(output);
  Table table = ReadOrMeasureFeatures(arguments, arguments.operands[0]);
  RequireMeasurement(table, chosen);
  AddDecisionsFromLabels(table);

  // A review may have enough decisions and too few labels, or the reverse.
  Model                    model = chosen.model;
  std::vector<std::string> obstacles;
  const auto               attempt = [&](const auto & recalibrate) {
    try
    {
      model = recalibrate();
    }
    catch (const Error & error)
    {
      obstacles.emplace_back(error.what());
    }
  };
  const Dataset reviewed = ReviewedConfidences(table);
  const bool    hasRejections = reviewed.Positives() < reviewed.Size();
  if (hasRejections)
  {
    attempt([&] { return WithRecalibratedConfidence(arguments, reviewed, table.source, model); });
  }
  const bool confidenceChanged = hasRejections && obstacles.empty();
  attempt([&] { return WithRecalibratedMalignancy(arguments, table, model); });
  if (obstacles.size() == (hasRejections ? 2 : 1))
  {
    throw Error(JoinWords(obstacles, "\n"));
  }
  WriteFileAtomically(output, model.Bytes());
  for (const std::string & obstacle : obstacles)
  {
    std::cerr << (confidenceChanged ? "Malignancy" : "Confidence") << " is unchanged. " << obstacle << '\n';
  }
  arguments.Note("Wrote " + output + ". Give it to analyze with --model.");
  return ExitSuccess;
}

const Registration recalibrateRegistration(
  { "recalibrate",
    "TABLE",
    "Adjust a model's probabilities to a site's own cases",
    "TABLE is the decisions that the report saved, a labelled clusters.csv, or a labelled table from\n"
    "'features'. Labels adjust malignancy, and rejections adjust confidence. Only two numbers are fitted\n"
    "for each, so some tens of cases will do where 'train' needs hundreds.",
    "microcalc recalibrate features.csv -o site.model",
    { { "output,o", "MODEL", "the model file to write" },
      { "model", "FILE", "the model to adjust (default: the embedded one)" },
      { "positive", "CLASS", "the positive class (default: malignant)" } },
    RunRecalibrate });
} // namespace
} // namespace microcalc::cli
