#include "batch/OutcomeSheet.h"

#include "microcalc/Error.h"
#include "support/Text.h"
#include "table/Dates.h"
#include "table/Vocabulary.h"

#include <algorithm>

namespace microcalc
{
namespace
{
/** Beside an ID, a column called just `patient` holds a name or a number of the study's own. */
std::optional<std::size_t>
FindPatientId(Table & table)
{
  const auto plain = table.Find("patient");
  if (plain && std::ranges::count_if(table.columns,
                                     [](const std::string & name) { return ColumnNamed(name) == Column::Patient; }) > 1)
  {
    table.columns[*plain].clear();
  }
  return FindColumn(table, Column::Patient);
}

/** Cells are not quoted, since a shifted one may be a name. */
std::string
FaultOf(const OutcomeRow & row, const DateCell & date)
{
  if (row.patientId.empty() && row.accession.empty())
  {
    return "it has neither a patient_id nor an accession. Fill in one.";
  }
  if (IsRoundedId(row.patientId) || IsRoundedId(row.accession))
  {
    return "a spreadsheet has rounded its patient_id or accession. Format that column as text, and enter it again.";
  }
  if (!IsOneOf(row.sides, { "L", "R", "LR" }))
  {
    return "its side is not L, R or both. Correct it.";
  }
  if (!IsStandardLabel(row.label))
  {
    return "its label is not normal, benign or malignant. Correct it.";
  }
  return row.accession.empty() ? date.fault : "";
}
} // namespace

std::vector<OutcomeRow>
ReadOutcomeSheet(const std::filesystem::path & path)
{
  Table      table = ReadTable(path, KnownColumnNames());
  const auto patient = FindPatientId(table);
  const auto accession = FindColumn(table, Column::Accession);
  const auto side = FindColumn(table, Column::Side);
  const auto label = FindColumn(table, Column::Label);
  if (!(patient || accession) || !side || !label || table.rows.empty())
  {
    // With no header, the first row is a patient's.
    const bool hasHeader = patient || accession || side;
    throw Error(path.string() + ": is not an outcomes sheet" +
                (hasHeader ? " (it has " + ListBriefly(table.columns) + ")" : "") +
                ". It needs a header with patient_id or accession, side and label, and a row for each result.");
  }

  const std::vector<std::string> labels = StandardLabels(table, label);
  const std::vector<DateCell>    dates = ReadDates(table, FindColumn(table, Column::Date));
  std::vector<OutcomeRow>        rows(table.rows.size());
  for (std::size_t index = 0; index < rows.size(); ++index)
  {
    const Table::Row & cells = table.rows[index];
    const std::string  sides = StatedText(cells, side);
    OutcomeRow &       row = rows[index];
    row.line = cells.line;
    row.patientId = StatedText(cells, patient);
    row.accession = StatedText(cells, accession);
    row.date = dates[index].date;
    row.sides =
      IsOneOf(LettersAndDigits(sides), { "b", "both", "bilat", "bilateral", "lr", "rl" }) ? "LR" : StandardSide(sides);
    row.label = labels[index];
    row.fault = FaultOf(row, dates[index]);
  }
  return rows;
}
} // namespace microcalc
