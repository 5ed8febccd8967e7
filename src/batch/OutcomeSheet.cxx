#include "batch/OutcomeSheet.h"

#include "microcalc/Manifest.h"
#include "microcalc/Table.h"
#include "support/Text.h"
#include "table/Numbers.h"

#include <regex>

namespace microcalc
{
namespace
{
struct CalendarDate
{
  int year = 0;
  int month = 0;
  int day = 0;

  /** As DICOM writes it; empty if there is no such day. */
  std::string
  Text() const
  {
    const bool valid = year >= 1900 && month >= 1 && month <= 12 && day >= 1 && day <= 31;
    return valid ? std::to_string(year * 10000 + month * 100 + day) : "";
  }
};

/** What a cell means where days come before months, and where they come after. A time of day is ignored. */
std::pair<std::string, std::string>
DateReadings(const std::string & cell)
{
  static const std::regex yearFirst(R"((\d{4})([-/.]?)(\d\d|\b\d\b)\2(\d\d|\b\d)([ T]\d.*)?)");
  static const std::regex yearLast(R"((\d\d?)([-/.])(\d\d?)\2(\d{4})( \d.*)?)");
  const std::string       start = cell.substr(0, 40);
  std::smatch             parts;
  const auto              date = [&](int year, int month, int day) {
    return CalendarDate{ std::stoi(parts[year]), std::stoi(parts[month]), std::stoi(parts[day]) }.Text();
  };
  if (std::regex_match(start, parts, yearFirst))
  {
    return { date(1, 3, 4), date(1, 3, 4) };
  }
  if (std::regex_match(start, parts, yearLast))
  {
    // No country writes the month first with dots.
    return { date(4, 3, 1), parts[2] == "." ? date(4, 3, 1) : date(4, 1, 3) };
  }
  return {};
}

/** A date that can be read in two ways follows those of its column that cannot. */
void
ReadDates(const Table & table, std::vector<OutcomeRow> & rows)
{
  bool daysFirst = false;
  bool monthsFirst = false;
  for (const Table::Row & cells : table.rows)
  {
    const auto [byDay, byMonth] = DateReadings(table.Text(cells, "date"));
    daysFirst |= !byDay.empty() && byMonth.empty();
    monthsFirst |= byDay.empty() && !byMonth.empty();
  }
  for (std::size_t index = 0; index < rows.size(); ++index)
  {
    const std::string & cell = table.Text(table.rows[index], "date");
    const auto [byDay, byMonth] = DateReadings(cell);
    rows[index].date = byDay == byMonth || daysFirst != monthsFirst ? (monthsFirst ? byMonth : byDay) : "";
    if (rows[index].date.empty() && rows[index].accession.empty() && !IsMissingValue(cell))
    {
      rows[index].fault = byDay.empty() && byMonth.empty() ? "its date is not understood."
                                                           : "its date could have the day or the month first.";
      rows[index].fault += " Write it as YYYY-MM-DD.";
    }
  }
}

/** Cells are not quoted, since a shifted one may be a name. */
OutcomeRow
ReadOutcomeRow(const Table & table, const Table::Row & cells)
{
  const auto stated = [&](const char * column) {
    return IsMissingValue(table.Text(cells, column)) ? "" : table.Text(cells, column);
  };
  OutcomeRow row;
  row.line = cells.line;
  row.patientId = stated("patient_id");
  row.accession = stated("accession");
  row.sides = IsOneOf(FoldName(stated("side")), { "b", "both", "bilateral" }) ? "LR" : SideNamed(stated("side"));
  row.label = FoldName(stated("label"));
  if (row.patientId.empty() && row.accession.empty())
  {
    row.fault = "it has neither a patient_id nor an accession. Fill in one.";
  }
  else if (!IsOneOf(row.sides, { "L", "R", "LR" }))
  {
    row.fault = "its side is not L, R or both. Correct it.";
  }
  else if (!IsKnownLabel(row.label))
  {
    row.fault = "its label is not normal, benign or malignant. Correct it.";
  }
  return row;
}
} // namespace

std::vector<OutcomeRow>
ReadOutcomeSheet(const std::filesystem::path & path)
{
  Table table = ReadTable(path, { "patient_id", "patientid", "accession", "accession_number", "accessionnumber" });
  // Exports from a PACS use DICOM's names.
  for (const auto & [theirs, ours] : { std::pair("patientid", "patient_id"),
                                       { "accession_number", "accession" },
                                       { "accessionnumber", "accession" },
                                       { "study_date", "date" },
                                       { "studydate", "date" } })
  {
    if (const auto column = table.Find(theirs); column && !table.Find(ours))
    {
      table.columns[*column] = ours;
    }
  }
  if (!(table.Find("patient_id") || table.Find("accession")) || !table.Find("side") || !table.Find("label") ||
      table.rows.empty())
  {
    throw Error(path.string() + ": is not an outcomes sheet. It needs a header with patient_id or accession, side and "
                                "label, and a row for each result.");
  }
  std::vector<OutcomeRow> rows;
  for (const Table::Row & cells : table.rows)
  {
    rows.push_back(ReadOutcomeRow(table, cells));
  }
  ReadDates(table, rows);
  return rows;
}
} // namespace microcalc
