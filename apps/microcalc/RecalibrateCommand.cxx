#include "LearningOptions.h"

#include "Outputs.h"
#include "learning/Ensembles.h"
#include "learning/Metrics.h"
#include "microcalc/Analysis.h"
#include "microcalc/Model.h"
#include "support/Files.h"
#include "support/Text.h"

namespace microcalc::cli
{
namespace
{
constexpr std::size_t LeastRowsPerClass = 10;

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

int
RunRecalibrate(const Arguments & arguments)
{
  const std::string & output = arguments.Text("output");
  const ChosenModel   chosen = ChooseModel(arguments);
  const Model &       model = chosen.model;
  ProtectAllButModels(output);
  const Examples examples = ReadExamples(arguments, arguments.operands[0]);
  RequireMeasurement(examples.table, chosen);
  const bool bothCancer = examples.positiveClass == examples.cancerClass &&
                          model.Description().positiveClass == model.Description().cancerClass;
  if (examples.positiveClass != model.Description().positiveClass && !bothCancer)
  {
    throw UsageError("the model gives the probability of '" + model.Description().positiveClass +
                     "', and the table's positive class is '" + examples.positiveClass +
                     "'. Relabel the table, or give --positive.");
  }

  const Dataset data = ScoredRows(examples, model);
  RequireEvidence(data, model, examples.table.source);
  ModelDescription description = model.Description();
  description.training.note += " Recalibrated on " + std::to_string(data.Size()) + " rows, " +
                               std::to_string(data.Positives()) + " of them " + examples.positiveClass + ".";
  WriteFileAtomically(output, Model(description, Recalibrated(model.Fit(), data)).Bytes());
  arguments.Note("Wrote " + output +
                 ". It ranks findings as before, with probabilities for this table's share of cancers.");
  return ExitSuccess;
}

const Registration recalibrateRegistration(
  { "recalibrate",
    "TABLE",
    "Adjust a model's probabilities to a site's own cases",
    "TABLE is a labelled table from 'features', of cases that the model was not fitted on. Only two\n"
    "numbers are fitted, so some tens of cases will do where 'train' needs hundreds.",
    "microcalc recalibrate features.csv -o site.model",
    { { "output,o", "MODEL", "the model file to write" },
      { "model", "FILE", "the model to adjust (default: the embedded one)" },
      { "positive", "CLASS", "the positive class (default: malignant)" } },
    RunRecalibrate });
} // namespace
} // namespace microcalc::cli
