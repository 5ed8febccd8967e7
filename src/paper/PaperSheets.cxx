#include "paper/PaperSheets.h"

#include "learning/FeatureChoice.h"
#include "paper/ComparisonSheet.h"
#include "paper/FigureSheets.h"

namespace microcalc
{
namespace
{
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
      return std::ranges::count_if(cases, [status](const Case & item) { return item.status == status; });
    });
  }
  return sheet;
}

double
PercentSelected(const Trials & study, std::size_t list, const std::string & feature)
{
  const Names       all = ExpandFeatureName("paper");
  const std::size_t column = std::ranges::find(all, feature) - all.begin();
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
    if (std::ranges::any_of(studies, [&](auto & s) { return PercentSelected(s, FromBoth, feature) >= 25; }))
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
