#include "report/ScoreReport.h"

#include "microcalc/Table.h"
#include "preview/PerformancePlots.h"
#include "support/Text.h"

#include <numeric>

namespace microcalc
{
void
ReportRoc(const ScoredRun & run, ScoreReport & report)
{
  std::vector<NamedOutcomes> curves;
  Table                      table({ "by", "false_positive_rate", "sensitivity" });
  for (const auto & [unit, scored] : run.units)
  {
    const Outcomes    outcomes = OutcomesOf(scored);
    const std::size_t count = outcomes.classes.size();
    const std::size_t malignant = std::accumulate(outcomes.classes.begin(), outcomes.classes.end(), 0);
    if (!HasBothClasses(scored))
    {
      report.caveats.push_back("No ROC by " + unit +
                               ": it needs both malignant and other cases that have a label and a score.");
      continue;
    }
    const Performance & measured = curves.emplace_back(NamedOutcomes{ "By " + unit, outcomes }).performance;
    report.summary["roc_by_" + unit] = { { "count", count },
                                         { "malignant", malignant },
                                         { "auc", IntervalJson(measured.auc) },
                                         { "sensitivity", IntervalJson(measured.sensitivity) },
                                         { "specificity", IntervalJson(measured.specificity) } };
    report.lines.insert(report.lines.end(),
                        { "ROC: " + Counted(count, unit) + ", " + std::to_string(malignant) + " malignant",
                          "  AUC " + FormatEstimate(measured.auc),
                          "  above " + FormatNumber(DecisionThreshold) + ": sensitivity " +
                            FormatEstimate(measured.sensitivity) + ", specificity " +
                            FormatEstimate(measured.specificity) });
    for (const Point & point : RocCurve(outcomes))
    {
      table.Add({ unit, FormatNumber(point.x), FormatNumber(point.y) });
    }
  }
  if (!curves.empty())
  {
    report.files["roc.csv"] = FormatCsv(table);
    const Plot plot = DrawRocCurves("Malignant or not", curves);
    report.files["roc.png"] = plot.Png();
    report.files["roc.svg"] = plot.Svg();
  }
}
} // namespace microcalc
