#include "results/InMemoryResults.h"

namespace microcalc
{
void
InMemoryResults::Add(const std::string & name, const Mammogram & mammogram, const AnalysisOptions & options)
{
  const CaseResult & result = results.emplace_back(AnalyzeMammogram(mammogram, options));
  Case &             item = cases.emplace_back();
  item.name = name;
  item.kind = mammogram.kind;
  item.row.image = mammogram.path.string();
  item.row.study = "study-1";
  item.row.side = mammogram.side;
  item.row.view = mammogram.view;
  item.summary = std::make_shared<const CaseSummary>(result);
}

Table
InMemoryResults::Tabulate(void (*rows)(const FinishedRun &, const RowSink &)) const
{
  const FinishedRun run{ cases, [&](const Case & item) { return results[&item - cases.data()]; } };
  return CollectRows([&](const RowSink & add) { rows(run, add); });
}
} // namespace microcalc
