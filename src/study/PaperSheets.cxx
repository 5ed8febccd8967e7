#include "study/PaperSheets.h"

#include "learning/Arithmetic.h"
#include "learning/Comparison.h"
#include "learning/FeatureChoice.h"
#include "preview/Plot.h"
#include "study/Published.h"

namespace microcalc
{
namespace
{
using Studies = std::vector<Trials>;

void
AddSheetRow(Sheet &                                           sheet,
            const Names &                                     keys,
            const Studies &                                   studies,
            const std::function<SheetValue(const Trials &)> & of)
{
  Sheet::Row row{ keys, std::vector<SheetValue>(studies.size()), PublishedValues(sheet.name, keys) };
  std::transform(studies.begin(), studies.end(), row.ours.begin(), of);
  sheet.rows.push_back(std::move(row));
}

Names
Followed(Names keys, const std::string & last)
{
  keys.push_back(last);
  return keys;
}

SheetValue
ScaledEstimate(const Estimate & estimate, double scale, int decimals)
{
  const double deviation = estimate.byRepeat.size() > 1 ? estimate.deviation : NAN;
  return { scale * estimate.value, decimals, scale * deviation, scale * estimate.low, scale * estimate.high };
}

void
AddAuc(Sheet & sheet, const Names & keys, const Studies & studies, const Trial & trial, const std::string & learner)
{
  AddSheetRow(sheet, Followed(keys, "AUC"), studies, [&](const Trials & study) {
    return ScaledEstimate(study.Result(trial, learner).performance.auc, 1, 2);
  });
}

void
AddAccuracy(Sheet &             sheet,
            const Names &       keys,
            const Studies &     studies,
            const Trial &       trial,
            const std::string & learner)
{
  AddSheetRow(sheet, Followed(keys, "accuracy (%)"), studies, [&](const Trials & study) {
    return ScaledEstimate(study.Result(trial, learner).performance.accuracy, 100, 1);
  });
}

void
AddScores(Sheet & sheet, const Names & keys, const Studies & studies, const Trial & trial, const std::string & learner)
{
  AddAccuracy(sheet, keys, studies, trial, learner);
  AddAuc(sheet, keys, studies, trial, learner);
}

std::string
SizeOfSet(const std::string & set)
{
  return std::to_string(ExpandFeatureName(set).size());
}

/** A bar for each row of the sheet and each cohort, named by the first keys. Without an interval, whiskers are an SD.
 */
void
AddBarChart(Sheet & sheet, const Studies & studies, const std::string & title, const Axis & axis, std::size_t keys)
{
  Names categories;
  for (const Sheet::Row & row : sheet.rows)
  {
    categories.push_back(keys == 1 ? row.keys[0] : row.keys[0] + ", " + row.keys[1]);
  }
  Plot plot(title, axis, categories);
  bool any = false;
  for (std::size_t i = 0; i < studies.size(); ++i)
  {
    std::vector<Plot::Bar> bars;
    for (const Sheet::Row & row : sheet.rows)
    {
      const auto [value, decimals, deviation, low, high] = row.ours[i];
      bars.push_back(std::isnan(low) ? Plot::Bar{ value, value - deviation, value + deviation }
                                     : Plot::Bar{ value, low, high });
    }
    if (!std::isnan(bars[0].value))
    {
      plot.AddBars(studies[i].cohort.name, bars);
      any = true;
    }
  }
  if (any)
  {
    sheet.pictures.emplace_back(sheet.name + ".png", plot.Draw().Png());
  }
}

Sheet
CohortSheet(const Studies & studies)
{
  Sheet      sheet{ "cohorts", "Data", "cases.csv gives the reason for each row that took no part.", { "count" } };
  const auto add = [&](const char * name, const std::function<double(const Trials &)> & count) {
    AddSheetRow(sheet, { name }, studies, [&](const Trials & study) { return SheetValue{ count(study) }; });
  };
  add("cases", [](auto & study) { return study.labels.Size(); });
  add("benign", [](auto & study) { return study.labels.Size() - study.labels.Positives(); });
  add("malignant", [](auto & study) { return study.labels.Positives(); });
  add("patients", [](auto & study) { return study.labels.GroupCount(); });
  for (const Status status : { Status::Skipped, Status::Failed })
  {
    add(NameOf(status), [status](const Trials & study) {
      const auto & cases = study.cohort.cases;
      return std::count_if(cases.begin(), cases.end(), [status](const Case & item) { return item.status == status; });
    });
  }
  return sheet;
}

double
PercentSelected(const Trials & study, std::size_t list, const std::string & feature)
{
  const Names       all = ExpandFeatureName("paper");
  const std::size_t column = std::find(all.begin(), all.end(), feature) - all.begin();
  return 100.0 * CountSelections(study.selections[list], all.size()).at(column) / study.selections[list].size();
}

Sheet
SelectionSheet(Sheet sheet, const Studies & studies, const Names & features)
{
  sheet.note +=
    "The percentage of training folds that select the feature, from the unenhanced images (the paper's "
    "alpha), from the enhanced ones (beta), and from both. The paper reports the same choice in every fold.";
  sheet.keyColumns = { "feature", "images" };
  const Names lists{ "unenhanced", "enhanced", "both" };
  for (const std::string & feature : features)
  {
    for (std::size_t list = 0; list < lists.size(); ++list)
    {
      AddSheetRow(sheet, { feature, lists[list] }, studies, [&](const Trials & study) {
        return SheetValue{ PercentSelected(study, list, feature) };
      });
    }
  }
  return sheet;
}

Sheet
OwnSelectionSheet(const Studies & studies)
{
  Names frequent;
  for (const std::string & feature : ExpandFeatureName("paper"))
  {
    if (std::any_of(studies.begin(), studies.end(), [&](auto & s) { return PercentSelected(s, 2, feature) >= 25; }))
    {
      frequent.push_back(feature);
    }
  }
  const char * note = frequent.empty() ? "No feature is selected from both kinds of image in a quarter of the folds. "
                                       : "Those selected from both kinds of image in at least a quarter of the folds. ";
  return SelectionSheet({ "selection", "The features that these data select", note, {} }, studies, frequent);
}

Sheet
GroupSheet(const Studies & studies)
{
  Sheet sheet{ "table-3",
               "Table 3. The vote on each group of features",
               "Ten folds. Selection is within the group and inside each training fold; a fold that selects nothing "
               "uses the whole group.",
               { "selection", "group", "measure" } };
  for (const Scheme scheme : { Scheme::TenFolds, Scheme::Selecting })
  {
    for (const char * group : { "size", "shape", "texture" })
    {
      const bool  selects = scheme == Scheme::Selecting;
      const Names keys{ selects ? "yes" : "no", group };
      AddSheetRow(sheet, Followed(keys, "features"), studies, [&](const Trials & study) {
        return selects ? SheetValue{ study.selected.at({ group, scheme }), 1 }
                       : SheetValue{ static_cast<double>(ExpandFeatureName(group).size()) };
      });
      AddAuc(sheet, keys, studies, { group, scheme }, "vote");
    }
  }
  return sheet;
}

Sheet
ClassifierSheet(Sheet sheet, const Studies & studies, const std::string & learner, Variant variant)
{
  sheet.keyColumns = { "features", "validation", "measure" };
  for (const std::string set : { "paper", "paper-four", "paper-two" })
  {
    if (variant == Enhanced || set != "paper-two")
    {
      AddScores(sheet, { SizeOfSet(set), "leave-one-out" }, studies, { set, Scheme::LeaveOut, variant }, learner);
      AddScores(sheet, { SizeOfSet(set), "ten folds" }, studies, { set, Scheme::TenFolds, variant }, learner);
    }
  }
  if (variant == Enhanced)
  {
    AddScores(sheet, { "selected in each fold", "ten folds" }, studies, { "paper", Scheme::SelectingCommon }, learner);
  }
  return sheet;
}

Sheet
EnsembleSheet(const Studies & studies)
{
  Sheet sheet{ "table-7",
               "Table 7. The paper's own rows",
               "Ten folds. The paper does not name the three further learners of its extended vote. Ours are logistic "
               "regression, extra trees and boosted stumps.",
               { "learner", "features", "measure" } };
  for (const auto & [learner, set] : { std::pair{ "vote-extended", "paper" },
                                       { "stack", "paper" },
                                       { "stack", "paper-two" },
                                       { "stack-adaboost", "paper-two" } })
  {
    AddScores(sheet, { learner, SizeOfSet(set) }, studies, { set }, learner);
  }
  return sheet;
}

Sheet
DiceSheet(const Studies & studies)
{
  Sheet sheet{
    "figure-9",
    "Figure 9. Dice between the annotation and the hull of the calcifications",
    "Mean and SD over cases. The paper takes the calcifications inside the annotation, so marks all over "
    "the patch score well. With those of the whole box, such marks score what the box itself does: 0.88 for a circle. "
    "Our adaptive method stands in for the two methods from other papers. A crop with no outline has no Dice.",
    { "method", "calcifications" }
  };
  for (std::size_t i = 0; i < DiceScores().size(); ++i)
  {
    AddSheetRow(
      sheet, { i < 2 ? "paper" : "adaptive", i % 2 == 0 ? "inside" : "whole box" }, studies, [i](auto & study) {
        Values scores;
        for (const DiceScores & dice : study.cohort.dice)
        {
          scores.push_back(dice[i]);
        }
        const auto [mean, variance] = MeanAndVariance(scores, 1);
        return scores.empty() ? SheetValue() : SheetValue{ mean, 2, std::sqrt(variance) };
      });
  }
  AddBarChart(sheet, studies, "Agreement with the annotation", { "Dice, mean and SD" }, 2);
  return sheet;
}

Sheet
LearnerSheet(const Studies & studies)
{
  Sheet sheet{ "figure-10",
               "Figure 10. Each of the nine learners",
               "Ten folds, 51 features. The published values are those in the paper's text, with its digital images "
               "under OMI-DB and its digitised ones under DDSM.",
               { "learner", "measure" } };
  for (const Learner * learner : PaperLearners())
  {
    AddAccuracy(sheet, { learner->name }, studies, { "paper" }, learner->name);
  }
  AddBarChart(sheet, studies, "Single learners, 51 features", { "Accuracy (%), with its 95% interval", 0, 100 }, 1);
  return sheet;
}

Sheet
RocSheet(const Studies & studies)
{
  Sheet sheet{ "figure-11",
               "Figure 11. ROC of the stack",
               "Ten folds. The area of the reader's mark needs no segmentation and no learning: a classifier that "
               "does no better has added nothing to the annotation.",
               { "features", "measure" } };
  AddAuc(sheet, { "51" }, studies, { "paper" }, "stack");
  AddAuc(sheet, { "2" }, studies, { "paper-two" }, "stack");
  AddSheetRow(sheet, { "area of the ROI alone", "AUC" }, studies, [](const Trials & study) {
    return ScaledEstimate(study.RegionArea().performance.auc, 1, 2);
  });
  for (const Trials & study : studies)
  {
    std::vector curves{ study.Result({ "paper" }, "stack"),
                        study.Result({ "paper-two" }, "stack"),
                        study.RegionArea() };
    curves[0].name = "51 features";
    curves[1].name = "2 features";
    sheet.pictures.emplace_back("figure-11-" + study.cohort.name + ".png",
                                DrawRocCurves(study.cohort.name, curves).Png());
  }
  return sheet;
}

void
AddComparison(Sheet &                               sheet,
              const Studies &                       studies,
              const std::string &                   name,
              const std::pair<Trial, std::string> & a,
              const std::pair<Trial, std::string> & b)
{
  const Names measures{
    "accuracy (%), difference", "p, unpaired t-test", "p, corrected t-test", "AUC, difference", "p, DeLong"
  };
  for (std::size_t i = 0; i < measures.size(); ++i)
  {
    AddSheetRow(sheet, { name, measures[i] }, studies, [&](const Trials & study) {
      const NamedOutcomes & first = study.Result(a.first, a.second);
      const NamedOutcomes & second = study.Result(b.first, b.second);
      const PValues         p = Compare(first.outcomes, second.outcomes, study.tenFolds);
      const Values          values{ 100 * (first.performance.accuracy.value - second.performance.accuracy.value),
                           p.unpaired,
                           p.corrected,
                           first.performance.auc.value - second.performance.auc.value,
                           p.deLong };
      return SheetValue{ values[i], i == 0 ? 1 : 3 };
    });
  }
}

Sheet
ComparisonSheet(const Studies & studies)
{
  Sheet       sheet{ "comparisons",
               "Which differences are real?",
               "Ten folds. The paper's unpaired t-test treats repeats on the same patients as independent, so it "
                     "overstates significance. Trust the corrected resampled t-test for accuracy, and DeLong's for AUC. "
                     "None is adjusted for the number of comparisons.",
               { "comparison", "measure" } };
  const Trial all{ "paper" };
  const Trial two{ "paper-two" };
  const Trial smallBlocks{ "paper-four", Scheme::TenFolds, SmallBlocks };
  AddComparison(sheet, studies, "51 features: stack against vote", { all, "stack" }, { all, "vote" });
  AddComparison(sheet, studies, "2 features: stack against vote", { two, "stack" }, { two, "vote" });
  AddComparison(sheet, studies, "stack: 2 features against 51", { two, "stack" }, { all, "stack" });
  AddComparison(
    sheet, studies, "stack: 4 features and 100-pixel blocks, against 2", { smallBlocks, "stack" }, { two, "stack" });
  AddComparison(sheet, studies, "51 features: extended vote against vote", { all, "vote-extended" }, { all, "vote" });
  AddComparison(
    sheet, studies, "2 features: AdaBoost on top against naive Bayes", { two, "stack-adaboost" }, { two, "stack" });
  if (studies.size() > 1)
  {
    const auto accuracies = [&](const Trials & study) {
      return study.Result(two, "stack").performance.accuracy.byRepeat;
    };
    AddSheetRow(
      sheet, { "stack, 2 features: against the first data set", "p, unpaired t-test" }, studies, [&](auto & study) {
        return &study == &studies.front() ? SheetValue()
                                          : SheetValue{ UnpairedTTest(accuracies(study), accuracies(studies[0])), 3 };
      });
  }
  return sheet;
}
} // namespace

std::vector<Sheet>
PaperSheets(const Studies & studies)
{
  const std::string sets = "The four and the two features are those of Tables 1 and 2. Leaving one out leaves out a "
                           "patient; with few patients and weak features it falls below chance.";
  return { CohortSheet(studies),
           SelectionSheet(
             { "table-1",
               "Table 1. The paper's four features",
               "They stand for the cluster's density, its distribution, its size, and the size of its calcifications. ",
               {} },
             studies,
             ExpandFeatureName("paper-four")),
           SelectionSheet({ "table-2",
                            "Table 2. The paper's two features",
                            "They stand for the size of the cluster and of its calcifications. ",
                            {} },
                          studies,
                          ExpandFeatureName("paper-two")),
           OwnSelectionSheet(studies),
           GroupSheet(studies),
           ClassifierSheet({ "table-4", "Table 4. The vote of nine learners", sets, {} }, studies, "vote", Enhanced),
           ClassifierSheet({ "table-5", "Table 5. The stack", sets, {} }, studies, "stack", Enhanced),
           ClassifierSheet(
             { "table-6", "Table 6. The stack, with blocks of 100 pixels", sets, {} }, studies, "stack", SmallBlocks),
           EnsembleSheet(studies),
           DiceSheet(studies),
           LearnerSheet(studies),
           RocSheet(studies),
           ComparisonSheet(studies) };
}
} // namespace microcalc
