#include "batch/HeldRun.h"

#include "batch/Running.h"

namespace microcalc
{

void
HeldRun::Add(const std::string & name, const Mammogram & mammogram, const AnalysisOptions & options)
{
  const CaseResult & result = results.emplace_back(AnalyzeMammogram(mammogram, options));
  Case &             item = cases.emplace_back();
  item.name = name;
  item.row.study = "study-1";
  item.row.side = mammogram.side;
  item.row.view = mammogram.view;
  item.summary = std::make_shared<const CaseSummary>(result);
}

Table
HeldRun::Tabulate(void (*rows)(const FinishedRun &, const RowSink &)) const
{
  Table table;
  rows({ cases, [&](const Case & item) { return results[&item - cases.data()]; } },
       [&](std::vector<std::string> cells) {
         if (table.columns.empty())
         {
           table.columns = std::move(cells);
         }
         else
         {
           table.Add(std::move(cells));
         }
       });
  return table;
}

} // namespace microcalc
