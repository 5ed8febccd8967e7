#include "microcalc/Table.h"

#include "microcalc/Error.h"
#include "support/Files.h"
#include "support/Text.h"
#include "table/Numbers.h"
#include "table/TableFormats.h"

#include <algorithm>
#include <iconv.h>
#include <limits>
#include <set>

namespace microcalc
{
namespace
{
char
FoldLetter(char c)
{
  return c == ' ' ? '_' : (c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c);
}

std::string
ToUtf8(std::string & bytes, const char * encoding, const std::filesystem::path & path)
{
  std::string text(bytes.size() * 3 / 2, '\0');
  char *      from = bytes.data();
  char *      to = text.data();
  std::size_t left = bytes.size();
  std::size_t room = text.size();
  iconv_t     converter = iconv_open("UTF-8", encoding);
  iconv(converter, &from, &left, &to, &room);
  iconv_close(converter);
  if (left != 0)
  {
    throw Error(path.string() + ", line " + std::to_string(1 + std::count(text.data(), to, '\n')) + ": is not " +
                encoding + " text. Its encoding may be Windows-1252. In a spreadsheet, save it as \"CSV UTF-8\".");
  }
  text.resize(text.size() - room);
  return text;
}

void
CheckColumnNames(const Table & table)
{
  std::set<std::string> seen;
  for (const std::string & name : table.columns)
  {
    if (!name.empty() && !seen.insert(FoldName(name)).second)
    {
      throw Error(table.source + ": two columns are called " + Cite(name) + ". Rename or remove one.");
    }
  }
}

void
NoteDecimalMarks(Table & table)
{
  for (const Table::Row & row : table.rows)
  {
    for (const std::string & cell : row.cells)
    {
      if (cell.find(',') != std::string::npos || (!table.hasDecimalPoints && cell.find('.') != std::string::npos))
      {
        const Readings readings = ReadNumber(cell);
        table.hasDecimalCommas |= readings.withComma && !readings.withPoint;
        table.hasDecimalPoints |= readings.withPoint && !readings.withComma;
      }
    }
  }
}
} // namespace

std::string
FoldName(std::string_view name)
{
  std::string folded(Trim(name));
  std::transform(folded.begin(), folded.end(), folded.begin(), FoldLetter);
  return folded;
}

Table::Table(std::vector<std::string> names)
  : columns(std::move(names))
{}

void
Table::Add(std::vector<std::string> cells, std::size_t line)
{
  if (!source.empty() && (columns.size() > MaxTableColumns || (rows.size() + 1) * columns.size() > MaxTableCells))
  {
    throw Error(source + ": is past the limit of " + std::to_string(MaxTableColumns) + " columns or " +
                std::to_string(MaxTableCells) + " cells. Use fewer rows or columns.");
  }
  cells.resize(columns.size());
  rows.push_back({ std::move(cells), line });
}

std::optional<std::size_t>
Table::Find(std::string_view column) const
{
  const auto same = [](char a, char b) { return FoldLetter(a) == FoldLetter(b); };
  for (std::size_t i = 0; i < columns.size(); ++i)
  {
    if (std::equal(column.begin(), column.end(), columns[i].begin(), columns[i].end(), same))
    {
      return i;
    }
  }
  return {};
}

std::size_t
Table::Require(std::string_view column) const
{
  if (const auto found = Find(column))
  {
    return *found;
  }
  throw Error(source + ": has no column " + Cite(column) + " (it has " + ListBriefly(columns) +
              "). Add one, or rename the column that holds it.");
}

const std::string &
Table::Text(const Row & row, std::string_view column) const
{
  static const std::string none;
  const auto               found = Find(column);
  return found ? row.cells[*found] : none;
}

double
Table::Number(const Row & row, std::size_t column) const
{
  const std::string & cell = row.cells[column];
  if (const auto plain = ParseNumber(cell); plain && (hasDecimalPoints || !hasDecimalCommas))
  {
    return *plain;
  }
  if (IsMissingValue(cell))
  {
    return std::numeric_limits<double>::quiet_NaN();
  }
  const auto [withPoint, withComma] = ReadNumber(cell);
  const auto refuse = [&](const std::string & why) {
    return Error(Where(row) + ": " + Cite(cell) + " in column " + Cite(columns[column]) + why);
  };
  if (withPoint && withComma && *withPoint != *withComma)
  {
    if (hasDecimalCommas && !hasDecimalPoints && cell.find(',') != std::string::npos)
    {
      return *withComma;
    }
    throw refuse(" could be " + FormatNumber(withPoint) + " or " + FormatNumber(withComma) +
                 ". Save the table with one decimal mark and no thousands separators.");
  }
  if (withPoint)
  {
    return *withPoint;
  }
  if (withComma)
  {
    return *withComma;
  }
  throw refuse(" is not a finite number. Correct it, or leave the cell empty.");
}

std::string
Table::Where(const Row & row) const
{
  return source + ", line " + std::to_string(row.line);
}

bool
IsArff(const std::filesystem::path & path)
{
  return FoldName(path.extension().string()) == ".arff";
}

Table
ReadTable(const std::filesystem::path & path, const std::vector<std::string> & keyColumns, TableText kind)
{
  std::string bytes = ReadBytes(path, MaxTableBytes);
  if (StartsWith(bytes, "PK\3\4") || StartsWith(bytes, "\xD0\xCF\x11\xE0"))
  {
    throw Error(path.string() + ": is a workbook, which is not read. In the spreadsheet, save it as \"CSV UTF-8\".");
  }
  if (const bool utf16 = StartsWith(bytes, "\xFF\xFE") || StartsWith(bytes, "\xFE\xFF");
      utf16 || kind == TableText::Unicode)
  {
    bytes = ToUtf8(bytes, utf16 ? "UTF-16" : "UTF-8", path);
  }
  std::string_view text = bytes;
  if (text.find('\0') != std::string_view::npos)
  {
    throw Error(path.string() + ": is not UTF-8 text. In a spreadsheet, save it as \"CSV UTF-8\".");
  }
  if (StartsWith(text, "\xEF\xBB\xBF"))
  {
    text.remove_prefix(3);
  }

  Table table = IsArff(path) ? ParseArff(text, path.string()) : ParseCsv(text, path.string(), keyColumns);
  CheckColumnNames(table);
  NoteDecimalMarks(table);
  return table;
}

void
WriteTable(const std::filesystem::path & path, const Table & table)
{
  WriteFileAtomically(path, IsArff(path) ? FormatArff(table) : FormatCsv(table));
}
} // namespace microcalc
