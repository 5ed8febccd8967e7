#include "report/ScoreReport.h"

#include "learning/Bootstrap.h"
#include "learning/Comparison.h"
#include "microcalc/Table.h"
#include "preview/PerformancePlots.h"
#include "support/Text.h"

namespace microcalc
{
namespace
{
/** Those that both runs scored, with the first's labels and patients. */
std::pair<ScoredUnits, ScoredUnits>
SharedUnits(const ScoredUnits & ours, const ScoredUnits & theirs)
{
  std::map<std::string_view, double> scores;
  for (const ScoredUnit & unit : theirs)
  {
    scores.emplace(unit.key, unit.score);
  }
  std::pair<ScoredUnits, ScoredUnits> shared;
  for (const ScoredUnit & unit : ours)
  {
    if (const auto found = scores.find(unit.key); found != scores.end())
    {
      shared.first.push_back(unit);
      shared.second.emplace_back(unit).score = found->second;
    }
  }
  return shared;
}

/** For each rate, the two sensitivities and their difference. */
std::vector<Estimate>
CompareFrocs(const Froc & ours, const Froc & theirs)
{
  Indices       patients = ours.Patients();
  const Indices others = theirs.Patients();
  patients.insert(patients.end(), others.begin(), others.end());
  return BootstrapOverPatients(patients, [&](const Values & weights) {
    const Values first = ours.SensitivitiesWithin(FrocRates, weights);
    const Values second = theirs.SensitivitiesWithin(FrocRates, weights);
    Values       figures;
    for (std::size_t index = 0; index < first.size(); ++index)
    {
      figures.insert(figures.end(), { first[index], second[index], first[index] - second[index] });
    }
    return figures;
  });
}
} // namespace

void
ReportComparison(const ScoredRun & run, const ScoredRun & other, ScoreReport & report)
{
  Table table({ "measure", "count", "value", "against", "difference", "low", "high", "p" });
  report.lines.emplace_back("These results less the others, on the same cases:");
  const auto add = [&](const std::string & measure, std::size_t count, const Estimate * three, double p) {
    table.Add({ measure,
                std::to_string(count),
                FormatNumber(three[0].value),
                FormatNumber(three[1].value),
                FormatNumber(three[2].value),
                FormatNumber(three[2].low),
                FormatNumber(three[2].high),
                FormatNumber(p) });
    report.summary["comparison"][measure] = { { "count", count },
                                              { "value", three[0].value },
                                              { "against", three[1].value },
                                              { "difference", IntervalJson(three[2]) },
                                              { "p", p } };
    report.lines.push_back("  " + measure + " (" + std::to_string(count) + "): " + FormatFixed(three[0].value, 3) +
                           " - " + FormatFixed(three[1].value, 3) + " = " + FormatEstimate(three[2]) +
                           (std::isnan(p) ? "" : ", p " + FormatPValue(p)));
  };
  if (run.froc && other.froc && run.froc->LesionCount() > 0)
  {
    const auto estimates = CompareFrocs(*run.froc, *other.froc);
    for (std::size_t index = 0; index < FrocRates.size(); ++index)
    {
      add("sensitivity_within_" + FormatNumber(FrocRates[index]), run.froc->LesionCount(), &estimates[3 * index], NAN);
    }
  }
  for (std::size_t index = 0; index < run.units.size(); ++index)
  {
    if (const auto [ours, theirs] = SharedUnits(run.units[index].second, other.units[index].second);
        HasBothClasses(ours))
    {
      const Outcomes first = OutcomesOf(ours);
      const Outcomes second = OutcomesOf(theirs);
      add(
        "auc_by_" + run.units[index].first, ours.size(), CompareAucs(first, second).data(), DeLongTest(first, second));
    }
  }
  if (table.rows.empty())
  {
    throw Error("the two runs share no lesions, and no scored cases of both classes. Run both on the same images, "
                "under the same paths.");
  }
  report.files["comparison.csv"] = FormatCsv(table);
}
} // namespace microcalc
