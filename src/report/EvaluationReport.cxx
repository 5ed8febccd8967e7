#include "report/EvaluationReport.h"

#include "learning/Comparison.h"
#include "microcalc/Analysis.h"
#include "support/Text.h"
#include "table/Vocabulary.h"

#include <nlohmann/json.hpp>

#include <iomanip>
#include <sstream>

namespace microcalc
{
namespace
{
using SummaryJson = nlohmann::ordered_json;

bool
IsCrossValidation(const Evaluation & evaluation)
{
  return evaluation.design.front().size() > 1;
}

Table
PredictionTable(const Evaluation & evaluation)
{
  const Table & source = evaluation.tested.table;
  const auto    patient = FindColumn(source, Column::Patient);
  Table         table({ "learner", "repeat", "fold", "line", "case", "patient", "lesion", "label", "probability" });
  for (const EvaluatedLearner & learner : evaluation.learners)
  {
    for (std::size_t repeat = 0; repeat < evaluation.design.size(); ++repeat)
    {
      Indices foldOf(source.rows.size());
      for (std::size_t fold = 1; fold < evaluation.design[repeat].size(); ++fold)
      {
        for (const std::size_t row : evaluation.design[repeat][fold].test)
        {
          foldOf[row] = fold;
        }
      }
      for (std::size_t i = 0; i < source.rows.size(); ++i)
      {
        const Table::Row & row = source.rows[i];
        table.Add({ learner.result.name,
                    std::to_string(repeat + 1),
                    std::to_string(foldOf[i] + 1),
                    std::to_string(row.line),
                    source.Text(row, "case"),
                    StatedText(row, patient),
                    source.Text(row, "lesion"),
                    row.cells[evaluation.tested.classColumn],
                    FormatNumber(learner.result.outcomes.repeats[repeat][i]) });
      }
    }
  }
  return table;
}

SummaryJson
SummariseLearner(const EvaluatedLearner & learner, std::ostream & text)
{
  const Performance & performance = learner.result.performance;
  SummaryJson         json{ { "learner", learner.result.name } };
  text << learner.result.name << '\n';
  for (const auto & [name, estimate] : { std::pair<std::string, Estimate>{ "auc", performance.auc },
                                         { "accuracy", performance.accuracy },
                                         { "sensitivity", performance.sensitivity },
                                         { "specificity", performance.specificity } })
  {
    json[name] = estimate.value;
    json[name + "_interval"] = { estimate.low, estimate.high };
    json[name + "_sd"] = estimate.byRepeat.size() > 1 ? SummaryJson(estimate.deviation) : SummaryJson();
    text << "  " << std::setw(19) << (name == "auc" ? "AUC" : name) << FormatEstimate(estimate) << '\n';
  }
  const double calibration = CalibrationError(learner.result.outcomes);
  json["calibration_error"] = calibration;
  json["features"] = learner.features;
  text << "  calibration error  " << FormatFixed(calibration, 3) << '\n';

  if (!learner.selections.empty())
  {
    const Indices counts = CountSelections(learner.selections, learner.features.size());
    const auto    empty = std::ranges::count(learner.selections, Indices());
    json["folds_without_selection"] = empty;
    json["times_selected"] = SummaryJson::object();
    for (const std::size_t column : MostSelected(counts))
    {
      json["times_selected"][learner.features[column]] = counts[column];
    }
    if (empty > 0)
    {
      text << "  In " << empty << " of " << learner.selections.size()
           << " folds no feature was selected, so all were used.\n";
    }
  }
  return json;
}

SummaryJson
SummariseComparison(const Evaluation & evaluation, const NamedOutcomes & second, std::ostream & text)
{
  const NamedOutcomes & first = evaluation.learners.front().result;
  const PValues         p = Compare(first.outcomes, second.outcomes, evaluation.design);
  const double          auc = second.performance.auc.value - first.performance.auc.value;
  const double          accuracy = second.performance.accuracy.value - first.performance.accuracy.value;
  text << second.name << " against " << first.name << "\n  " << std::setw(19) << "AUC" << FormatFixed(auc, 3)
       << ", DeLong p " << FormatPValue(p.deLong) << '\n';
  if (IsCrossValidation(evaluation))
  {
    text << "  " << std::setw(19) << "accuracy" << FormatFixed(accuracy, 3) << ", corrected t-test p "
         << FormatPValue(p.corrected) << " (unpaired, which overstates: p " << FormatPValue(p.unpaired) << ")\n";
  }
  return { { "learner", second.name },    { "against", first.name },           { "auc_difference", auc },
           { "delong_p", p.deLong },      { "accuracy_difference", accuracy }, { "corrected_t_p", p.corrected },
           { "unpaired_t_p", p.unpaired } };
}
} // namespace

const Names &
EvaluationFiles()
{
  static const Names files{ "predictions.csv", "roc.png",         "calibration.png",
                            "roc.svg",         "calibration.svg", "summary.json" };
  return files;
}

std::string
WriteEvaluation(ResultsFolder & folder, const Evaluation & evaluation)
{
  std::ostringstream text;
  text << std::left;
  SummaryJson                learners = SummaryJson::array();
  SummaryJson                comparisons = SummaryJson::array();
  std::vector<NamedOutcomes> results;
  for (const EvaluatedLearner & learner : evaluation.learners)
  {
    learners.push_back(SummariseLearner(learner, text));
    results.push_back(learner.result);
  }
  for (std::size_t i = 1; i < results.size(); ++i)
  {
    comparisons.push_back(SummariseComparison(evaluation, results[i], text));
  }
  text << "Intervals are 95%, from a bootstrap over patients. " << ResearchNotice << '\n';

  const Dataset labels = evaluation.tested.Take({});
  SummaryJson   summary = learners[0];
  summary.update({ { "rows", labels.Size() },
                   { "positives", labels.Positives() },
                   { "patients", labels.GroupCount() },
                   { "positive_class", evaluation.tested.positiveClass },
                   { "folds", evaluation.design.front().size() },
                   { "repeats", evaluation.design.size() },
                   { "measurement", MeasurementOf(evaluation.tested.table) },
                   { "learners", learners },
                   { "comparisons", comparisons },
                   { "version", MICROCALC_VERSION },
                   { "notice", ResearchNotice } });

  const Plot  roc = DrawRocCurves("ROC on unseen patients", results);
  const Plot  calibration = DrawCalibration(results);
  const Names contents{ FormatCsv(PredictionTable(evaluation)),
                        roc.Png(),
                        calibration.Png(),
                        roc.Svg(),
                        calibration.Svg(),
                        summary.dump(2, ' ', false, SummaryJson::error_handler_t::replace) + '\n' };
  for (std::size_t i = 0; i < contents.size(); ++i)
  {
    folder.Put(EvaluationFiles()[i], contents[i]);
  }
  return text.str();
}
} // namespace microcalc
