#include "results/SavedRun.h"

#include "io/Decoding.h"
#include "microcalc/Table.h"
#include "table/Vocabulary.h"

#include <cmath>
#include <map>

namespace microcalc
{
namespace
{
/** One row of a table that we wrote, and that someone may have edited since. */
struct SavedRow
{
  const Table &      table;
  const Table::Row & row;

  const std::string &
  Text(const char * column) const
  {
    return table.Text(row, column);
  }

  std::optional<double>
  Optional(const char * column) const
  {
    const double value = table.Number(row, table.Require(column));
    return std::isnan(value) ? std::nullopt : std::optional(value);
  }

  double
  Number(const char * column, double least = 0, double most = PixelLimit) const
  {
    const auto value = Optional(column);
    if (!value || *value < least || *value > most)
    {
      Refuse(std::string("its ") + column + " is missing or out of range");
    }
    return *value;
  }

  [[noreturn]] void
  Refuse(const std::string & why) const
  {
    throw Error(table.Where(row) + ": " + why + ". Run analyze again.");
  }
};

SavedCase
ReadSavedCase(const SavedRow & cells)
{
  SavedCase item;
  item.name = cells.Text("case");
  item.row.image = cells.Text("image");
  item.row.roi = cells.Text("roi");
  item.row.mask = cells.Text("mask");
  item.row.lesion = StandardId(cells.Text("lesion"));
  item.row.patient = cells.Text("patient");
  item.row.study = cells.Text("study");
  item.row.side = cells.Text("side");
  for (const std::string & column : cells.table.columns)
  {
    item.row.passedThrough.emplace_back(column, cells.row.cells[item.row.passedThrough.size()]);
  }
  item.countsForBreast = cells.Text("counts_for_breast") != "no";
  item.marked = cells.Text("analysis_mode") == "marked";
  if (cells.Text("status") != NameOf(Status::Ok))
  {
    item.status = cells.Text("status") == NameOf(Status::Skipped) ? Status::Skipped : Status::Failed;
    return item;
  }
  item.result.width = cells.Number("width_px", 1);
  item.result.height = cells.Number("height_px", 1);
  item.result.spacing = { cells.Number("spacing_x_mm"), cells.Number("spacing_y_mm") };
  item.result.analysis.suspicion = cells.Optional("suspicion");
  if (!IsPlausible(item.result.spacing))
  {
    cells.Refuse("its spacing is not a mammogram's");
  }
  return item;
}

Finding
ReadSavedFinding(const SavedRow & cells)
{
  Finding finding;
  finding.centre = { cells.Number("x"), cells.Number("y") };
  finding.xMin = cells.Number("x_min");
  finding.yMin = cells.Number("y_min");
  finding.xMax = cells.Number("x_max");
  finding.yMax = cells.Number("y_max");
  finding.confidence = cells.Number("confidence", 0, 1);
  finding.malignancy = cells.Optional("malignancy");
  return finding;
}
} // namespace

Table
ReadRunTable(const std::filesystem::path & folder, const char * name)
{
  if (std::error_code ignored; !std::filesystem::exists(folder / "cases.csv", ignored))
  {
    throw Error(folder.string() + ": has no cases.csv. Name the folder of a finished `analyze` that wrote its tables.");
  }
  return ReadTable(folder / name, { "case", "suspicion" }, TableText::AnyBytes);
}

std::vector<SavedCase>
ReadSavedRun(const std::filesystem::path & folder)
{
  std::vector<SavedCase>             cases;
  std::map<std::string, std::size_t> caseNamed;
  const Table                        caseTable = ReadRunTable(folder, "cases.csv");
  for (const Table::Row & row : caseTable.rows)
  {
    caseNamed[caseTable.Text(row, "case")] = cases.size();
    cases.push_back(ReadSavedCase({ caseTable, row }));
  }
  const auto findingsOf = [&](const SavedRow & cells) -> std::vector<Finding> & {
    const auto found = caseNamed.find(cells.Text("case"));
    if (found == caseNamed.end())
    {
      cells.Refuse("its case is not in cases.csv");
    }
    return cases[found->second].result.analysis.findings;
  };

  std::map<std::pair<std::string, std::string>, std::size_t> findingNamed;
  const Table                                                clusters = ReadRunTable(folder, "clusters.csv");
  for (const Table::Row & row : clusters.rows)
  {
    const SavedRow cells{ clusters, row };
    findingNamed[{ cells.Text("case"), cells.Text("cluster") }] = findingsOf(cells).size();
    findingsOf(cells).push_back(ReadSavedFinding(cells));
  }
  const Table calcifications = ReadRunTable(folder, "calcifications.csv");
  for (const Table::Row & row : calcifications.rows)
  {
    const SavedRow cells{ calcifications, row };
    if (const auto found = findingNamed.find({ cells.Text("case"), cells.Text("cluster") });
        found != findingNamed.end())
    {
      findingsOf(cells)[found->second].calcifications.push_back(
        { { cells.Number("x"), cells.Number("y") }, cells.Number("area_mm2"), {} });
    }
  }
  return cases;
}
} // namespace microcalc
