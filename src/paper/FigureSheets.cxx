#include "paper/FigureSheets.h"

#include "learning/Arithmetic.h"
#include "preview/Plot.h"

namespace microcalc
{
namespace
{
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
    sheet.pictures.emplace_back(sheet.name + ".png", plot.Png());
  }
}
} // namespace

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
} // namespace microcalc
