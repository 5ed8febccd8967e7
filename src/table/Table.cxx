#include "microcalc/Table.h"

#include "microcalc/Error.h"
#include "support/Files.h"
#include "support/Text.h"
#include "table/Numbers.h"
#include "table/TableFormats.h"

#include <boost/nowide/utf/utf.hpp>

#include <algorithm>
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

template <typename TUnit>
std::string
ToUtf8(const std::basic_string<TUnit> & units, const std::filesystem::path & path)
{
  namespace utf = boost::nowide::utf;
  std::string text;
  text.reserve(units.size());
  for (auto unit = units.begin(); unit != units.end();)
  {
    const utf::code_point letter = utf::utf_traits<TUnit>::decode(unit, units.end());
    if (letter == utf::illegal || letter == utf::incomplete)
    {
      throw Error(path.string() + ", line " + std::to_string(1 + std::ranges::count(text, '\n')) + ": is not UTF-" +
                  std::to_string(8 * sizeof(TUnit)) +
                  " text. Its encoding may be Windows-1252. In a spreadsheet, save it as \"CSV UTF-8\".");
    }
    utf::utf_traits<char>::encode(letter, std::back_inserter(text));
  }
  return text;
}

/** Those after the byte order mark. Half a unit at the end gives an illegal one. */
std::u16string
Utf16Units(const std::string & bytes)
{
  const std::size_t high = bytes[0] == '\xFE' ? 0 : 1;
  std::u16string    units;
  for (std::size_t at = 2; at < bytes.size(); at += 2)
  {
    const auto byte = [&](std::size_t which) { return static_cast<unsigned char>(bytes[at + which]); };
    units.push_back(static_cast<char16_t>(at + 1 < bytes.size() ? byte(high) << 8 | byte(1 - high) : 0xDC00));
  }
  return units;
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
      if (cell.contains(',') || (!table.hasDecimalPoints && cell.contains('.')))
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
    if (hasDecimalCommas && !hasDecimalPoints && cell.contains(','))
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
  if (bytes.starts_with("PK\3\4") || bytes.starts_with("\xD0\xCF\x11\xE0"))
  {
    throw Error(path.string() + ": is a workbook, which is not read. In the spreadsheet, save it as \"CSV UTF-8\".");
  }
  if (const bool utf16 = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
      utf16 || kind == TableText::Unicode)
  {
    bytes = utf16 ? ToUtf8(Utf16Units(bytes), path) : ToUtf8(bytes, path);
  }
  std::string_view text = bytes;
  if (text.contains('\0'))
  {
    throw Error(path.string() + ": is not UTF-8 text. In a spreadsheet, save it as \"CSV UTF-8\".");
  }
  if (text.starts_with("\xEF\xBB\xBF"))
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
