#include "paper/ComparisonSheet.h"

#include "learning/Comparison.h"

namespace microcalc
{
namespace
{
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
} // namespace

Sheet
ComparisonSheet(const Studies & studies)
{
  Sheet sheet{ "comparisons",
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
} // namespace microcalc
