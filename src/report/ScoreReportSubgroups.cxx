#include "report/ScoreReport.h"

#include "microcalc/Table.h"
#include "preview/PerformancePlots.h"
#include "support/Text.h"

#include <set>

namespace microcalc
{
namespace
{
constexpr std::size_t MostSubgroups = 30;

std::set<std::string>
SubgroupsOf(const ScoredRun & run, const std::string & column)
{
  std::set<std::string> values;
  for (const ImageWithTruth & image : run.images)
  {
    for (const ManifestRow & row : image.truth)
    {
      values.insert(image.Cell(row, column).value_or(""));
    }
  }
  for (const auto & [name, units] : run.units)
  {
    std::for_each(units.begin(), units.end(), [&](const ScoredUnit & unit) { values.insert(unit.group); });
  }
  values.erase("");
  if (values.empty() || values.size() > MostSubgroups)
  {
    throw Error("the column " + Cite(column) + " has " + Counted(values.size(), "value") +
                " in the truth and the results. Give --by a column that has from 1 to " +
                std::to_string(MostSubgroups) + ".");
  }
  return values;
}
} // namespace

void
ReportSubgroups(const ScoredRun & run, const std::string & column, double confidence, ScoreReport & report)
{
  Table table({ "column", "group", "measure", "count", "value", "low", "high" });
  report.summary["by"] = column;
  for (const std::string & value : SubgroupsOf(run, column))
  {
    report.lines.push_back(JoinWords({ column, value }, " = "));
    const auto add = [&](const std::string & measure, std::size_t count, const Estimate & estimate) {
      table.Add({ column,
                  value,
                  measure,
                  std::to_string(count),
                  FormatNumber(estimate.value),
                  FormatNumber(estimate.low),
                  FormatNumber(estimate.high) });
      report.summary["subgroups"][value][measure] = IntervalJson(estimate);
      report.summary["subgroups"][value][measure]["count"] = count;
      report.lines.push_back("  " + measure + " (" + std::to_string(count) + "): " +
                             (std::isnan(estimate.value) ? "not defined"
                              : std::isnan(estimate.low) ? FormatFixed(estimate.value, 3)
                                                         : FormatEstimate(estimate)));
    };
    if (run.froc)
    {
      const Froc      part = run.froc->Subgroup(column, value);
      const FrocPoint chosen = PointFrom(part.Curve(), confidence);
      add("sensitivity", part.LesionCount(), { chosen.sensitivity, 0, NAN, NAN, {} });
      add("false_per_image", part.ImageCount(), { chosen.falsePerImage, 0, NAN, NAN, {} });
      const auto estimates =
        part.LesionCount() > 0 && part.ImageCount() > 0 ? part.SensitivitiesWithin(FrocRates) : std::vector<Estimate>();
      for (std::size_t index = 0; index < estimates.size(); ++index)
      {
        add("sensitivity_within_" + FormatNumber(FrocRates[index]), part.LesionCount(), estimates[index]);
      }
    }
    for (const auto & [name, units] : run.units)
    {
      ScoredUnits part;
      std::copy_if(
        units.begin(), units.end(), std::back_inserter(part), [&](auto & unit) { return unit.group == value; });
      add("auc_by_" + name,
          part.size(),
          HasBothClasses(part) ? MeasurePerformance(OutcomesOf(part)).auc : Estimate{ NAN, 0, NAN, NAN, {} });
    }
  }
  report.files["subgroups.csv"] = FormatCsv(table);
}
} // namespace microcalc
