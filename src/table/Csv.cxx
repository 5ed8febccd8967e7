#include "microcalc/Error.h"
#include "support/Text.h"
#include "table/Numbers.h"
#include "table/TableFormats.h"

#include <algorithm>
#include <iomanip>
#include <set>
#include <sstream>
#include <tuple>

namespace microcalc
{
namespace
{
/** Whether a spreadsheet would run the text, once any apostrophes that guard it are gone. */
bool
LooksLikeFormula(std::string_view text)
{
  const std::size_t start = text.find_first_not_of("' \t\r\n");
  return start != std::string_view::npos && std::string_view("=+-@").contains(text[start]) &&
         !ReadNumber(text).IsNumber();
}

/** Gives the rows of a text that are not blank, without the empty cells at their ends. */
class CsvRows
{
public:
  CsvRows(std::string_view text, char delimiter)
    : m_Text(text)
    , m_Delimiter(delimiter)
  {}

  /** Nothing at the end of the text, or at a misplaced quote. */
  std::optional<Table::Row>
  Next()
  {
    while (!m_Text.empty() && !m_Failed)
    {
      m_Row = { {}, ++m_Line };
      do
      {
        SkipBlanks();
        AddCell(Take('"') ? TakeQuoted() : std::string(TakePlain()));
      } while (Take(m_Delimiter));
      m_Failed = m_Failed || TakeLine(m_Text).find_first_not_of("\r\n") != std::string_view::npos;
      while (!m_Row.cells.empty() && m_Row.cells.back().empty())
      {
        m_Row.cells.pop_back();
      }
      if (!m_Failed && !m_Row.cells.empty())
      {
        return m_Row;
      }
    }
    return {};
  }

  /** The line on which the row with a misplaced quote starts, or 0. */
  std::size_t
  FailedLine() const
  {
    return m_Failed ? m_Row.line : 0;
  }

private:
  bool
  Take(char wanted)
  {
    const bool found = !m_Text.empty() && m_Text.front() == wanted;
    m_Text.remove_prefix(found ? 1 : 0);
    return found;
  }

  void
  SkipBlanks()
  {
    m_Text.remove_prefix(std::min(m_Text.size(), m_Text.find_first_not_of(m_Delimiter == '\t' ? " " : " \t")));
  }

  std::string_view
  TakePlain()
  {
    const auto             ends = [this](char c) { return c == m_Delimiter || c == '"' || c == '\r' || c == '\n'; };
    const std::string_view cell = m_Text.substr(0, std::ranges::find_if(m_Text, ends) - m_Text.begin());
    m_Text.remove_prefix(cell.size());
    return cell;
  }

  /** From after the opening quote. */
  std::string
  TakeQuoted()
  {
    std::string cell;
    do
    {
      const std::size_t quote = m_Text.find('"');
      if (quote == std::string_view::npos)
      {
        m_Failed = true;
        return {};
      }
      cell += m_Text.substr(0, quote + 1);
      m_Text.remove_prefix(quote + 1);
    } while (Take('"'));
    // The cell still has its closing quote, so its last line is never empty.
    std::string_view rest = cell;
    for (TakeLine(rest); !rest.empty(); TakeLine(rest))
    {
      ++m_Line;
    }
    cell.pop_back();
    SkipBlanks();
    return cell;
  }

  void
  AddCell(const std::string & text)
  {
    std::string_view cell = Trim(text);
    if (!cell.empty() && cell[0] == '\'' && LooksLikeFormula(cell))
    {
      cell.remove_prefix(1);
    }
    // One cell past the limit is enough for the table to be refused.
    auto & cells = m_Row.cells;
    if (cells.size() <= MaxTableColumns || (cells.size() == MaxTableColumns + 1 && !cell.empty()))
    {
      cells.emplace_back(cell);
    }
  }

  std::string_view m_Text;
  char             m_Delimiter;
  Table::Row       m_Row;
  std::size_t      m_Line = 0;
  bool             m_Failed = false;
};

struct CsvLayout
{
  char        delimiter = ',';
  std::size_t headerLine = 1;
  std::size_t keys = 0;  ///< The header's cells that are names of columns that the caller knows.
  std::size_t names = 0; ///< The header's cells that are neither empty nor numbers.
};

CsvLayout
TryDelimiter(std::string_view text, char delimiter, const std::set<std::string> & keyColumns)
{
  constexpr std::size_t    sampleRows = 50;
  std::vector<Table::Row>  sample;
  std::vector<std::size_t> widths;
  CsvRows                  rows(text, delimiter);
  for (auto row = rows.Next(); row && sample.size() < sampleRows; row = rows.Next())
  {
    widths.push_back(row->cells.size());
    sample.push_back(std::move(*row));
  }
  std::ranges::sort(widths);

  CsvLayout layout{ delimiter };
  for (const Table::Row & row : sample)
  {
    const std::size_t names = std::ranges::count_if(
      row.cells, [](const std::string & cell) { return !cell.empty() && !ReadNumber(cell).IsNumber(); });
    const std::size_t keys = std::ranges::count_if(
      row.cells, [&](const std::string & cell) { return keyColumns.contains(LettersAndDigits(cell)); });
    // A title may have one such word, as in "Date:,2024-01-31", and so may a row of data.
    if (keys > 0 && std::pair(keys, names) > std::pair(layout.keys, layout.keys == 0 ? 0 : layout.names))
    {
      layout = { delimiter, row.line, keys, names };
    }
    const std::size_t usual = widths[widths.size() / 2];
    if (layout.names == 0 && usual > 1 && row.cells.size() >= usual && 2 * names > usual)
    {
      layout = { delimiter, row.line, 0, names };
    }
  }
  return layout;
}

CsvLayout
FindLayout(std::string_view text, const std::vector<std::string> & keyNames)
{
  std::set<std::string> keyColumns;
  std::transform(keyNames.begin(), keyNames.end(), std::inserter(keyColumns, keyColumns.end()), LettersAndDigits);
  const auto rank = [](const CsvLayout & layout) {
    return std::make_tuple(layout.keys, layout.names > 0, -static_cast<long>(layout.headerLine), layout.names);
  };
  CsvLayout best = TryDelimiter(text, ',', keyColumns);
  for (const char delimiter : { ';', '\t', '|' })
  {
    if (const CsvLayout layout = TryDelimiter(text, delimiter, keyColumns); rank(layout) > rank(best))
    {
      best = layout;
    }
  }
  return best;
}
} // namespace

Table
ParseCsv(std::string_view text, const std::string & source, const std::vector<std::string> & keyColumns)
{
  const CsvLayout layout = FindLayout(text, keyColumns);
  Table           table;
  table.source = source;
  CsvRows rows(text, layout.delimiter);
  while (auto row = rows.Next())
  {
    if (row->line < layout.headerLine || row->cells == table.columns) // Joined files repeat their header.
    {
      continue;
    }
    if (table.columns.empty())
    {
      table.columns = std::move(row->cells);
    }
    else if (row->cells.size() > table.columns.size())
    {
      throw Error(table.Where(*row) + ": has " + std::to_string(row->cells.size()) + " cells, but the header names " +
                  std::to_string(table.columns.size()) +
                  " columns. Name every column, and put double quotes around a cell that holds the separator.");
    }
    else
    {
      table.Add(std::move(row->cells), row->line);
    }
  }
  if (rows.FailedLine() != 0)
  {
    throw Error(table.Where({ {}, rows.FailedLine() }) +
                ": has a double quote that is not closed or is inside a cell. Put quotes around the whole cell, and "
                "double any quote within it.");
  }
  if (table.columns.empty())
  {
    throw Error(source + ": is empty. A table needs a header row that names its columns.");
  }
  return table;
}

std::string
FormatCsvRow(const std::vector<std::string> & cells)
{
  std::string text;
  for (std::size_t i = 0; i < cells.size(); ++i)
  {
    const std::string cell = (LooksLikeFormula(cells[i]) ? "'" : "") + cells[i];
    text += i == 0 ? "" : ",";
    if (cell.find_first_of(",;\t\"\r\n") == std::string::npos)
    {
      text += cell;
      continue;
    }
    std::ostringstream quoted;
    quoted << std::quoted(cell, '"', '"');
    text += quoted.str();
  }
  return text + '\n';
}

std::string
FormatCsv(const Table & table)
{
  std::string text = FormatCsvRow(table.columns);
  for (const Table::Row & row : table.rows)
  {
    text += FormatCsvRow(row.cells);
  }
  return text;
}
} // namespace microcalc
