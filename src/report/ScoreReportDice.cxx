#include "report/ScoreReport.h"

#include "results/ResultJson.h"
#include "learning/Bootstrap.h"
#include "microcalc/Dice.h"
#include "microcalc/Table.h"
#include "preview/PerformancePlots.h"
#include "support/Files.h"
#include "support/Text.h"

namespace microcalc
{
void
ReportDice(const std::filesystem::path & results, const std::vector<ImageWithTruth> & images, ScoreReport & report)
{
  Table                 table({ "case", "roi", "label", "dice_inside", "dice_patch" });
  std::vector<HullDice> scores;
  Indices               patients;
  for (const ImageWithTruth & image : images)
  {
    for (const SavedCase * item : image.cases)
    {
      const ManifestRow * row = image.RowOf(*item);
      if (!item->marked || row == nullptr || row->roi.empty() || FoldName(row->roi) == "whole")
      {
        continue;
      }
      const auto path = results / item->name / ResultJsonName;
      if (!std::filesystem::exists(path))
      {
        report.caveats.push_back("No Dice: it needs " + path.string() + ". Run analyze with json in --write.");
        return;
      }
      if (const CaseResult result = ParseResult(ReadBytes(path, MaxTableBytes), path.string()); result.patch)
      {
        const HullDice dice = scores.emplace_back(MeasureHullDice(*result.patch, LesionShape(*row, result)));
        patients.push_back(image.patient);
        table.Add({ item->name, row->roi, row->label, FormatNumber(dice.inside), FormatNumber(dice.patch) });
      }
    }
  }
  if (scores.empty())
  {
    report.caveats.emplace_back(
      "No Dice: it needs an outline, a circle or a box, and there is none for an ROI of `whole`.");
    return;
  }
  const auto means = BootstrapOverPatients(patients, [&](const Values & weights) {
    Values sums(3);
    for (std::size_t index = 0; index < scores.size(); ++index)
    {
      const double weight = weights[patients[index]];
      sums = { sums[0] + weight * scores[index].inside, sums[1] + weight * scores[index].patch, sums[2] + weight };
    }
    return Values{ sums[0] / sums[2], sums[1] / sums[2] };
  });
  report.summary["dice"] = { { "findings", scores.size() },
                             { "inside", IntervalJson(means[0]) },
                             { "patch", IntervalJson(means[1]) } };
  report.lines.insert(report.lines.end(),
                      { "Mean Dice: " + Counted(scores.size(), "marked finding"),
                        "  hull of the calcifications inside the annotation: " + FormatEstimate(means[0]),
                        "  hull of all those in its patch: " + FormatEstimate(means[1]) });
  report.files["dice.csv"] = FormatCsv(table);
}
} // namespace microcalc
