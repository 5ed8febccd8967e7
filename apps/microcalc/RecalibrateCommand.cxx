#include "LearningOptions.h"

#include "learning/Ensembles.h"
#include "microcalc/Analysis.h"
#include "microcalc/Model.h"
#include "support/Files.h"

namespace microcalc::cli
{
namespace
{
int
RunRecalibrate(const Arguments & arguments)
{
  const std::string & output = arguments.Text("output");
  const ChosenModel   chosen = ChooseModel(arguments);
  const Model &       model = chosen.model;
  const Examples      examples = ReadExamples(arguments, arguments.operands[0]);
  RequireMeasurement(examples.table, model.Measurement(), chosen.name);
  if (examples.positiveClass != model.Description().positiveClass)
  {
    throw UsageError("the model gives the probability of '" + model.Description().positiveClass +
                     "', and the table's positive class is '" + examples.positiveClass +
                     "'. Relabel the table, or give --positive.");
  }

  const Dataset    data = examples.Take(model.Features());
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
