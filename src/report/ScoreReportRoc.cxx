#include "report/ScoreReport.h"

#include "microcalc/Table.h"
#include "preview/PerformancePlots.h"
#include "support/Text.h"

#include <numeric>

namespace microcalc
{
void
ReportRoc(const std::vector<std::pair<std::string, Outcomes>> & units, ScoreReport & report)
{
  std::vector<NamedOutcomes> curves;
  Table                      table({ "by", "false_positive_rate", "sensitivity" });
  for (const auto & [unit, outcomes] : units)
  {
    const std::size_t count = outcomes.classes.size();
    const std::size_t malignant = std::accumulate(outcomes.classes.begin(), outcomes.classes.end(), 0);
    if (malignant == 0 || malignant == count)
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
    report.files["roc.png"] = DrawRocCurves("Malignant or not", curves).Png();
  }
}
} // namespace microcalc
