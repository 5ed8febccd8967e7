#ifndef microcalc_Table_h
#define microcalc_Table_h

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace microcalc
{
constexpr std::size_t MaxTableBytes = 512'000'000;
constexpr std::size_t MaxTableColumns = 10'000;
constexpr std::size_t MaxTableCells = 50'000'000;

/** Text in rows and named columns. Column names match whatever their letter case, and a space matches '_'. */
class Table
{
public:
  struct Row
  {
    std::vector<std::string> cells;    ///< One for each column.
    std::size_t              line = 0; ///< Where it starts in its file, from 1.
  };

  std::vector<std::string> columns;
  std::vector<Row>         rows;
  std::string              source; ///< The file that it was read from.

  /** The values that an ARFF declares for its nominal columns, in its order. */
  std::map<std::string, std::vector<std::string>> levels;

  /** The decimal marks of those cells that can be read in only one way. They settle what "1,234" means. */
  bool hasDecimalCommas = false;
  bool hasDecimalPoints = false;

  Table() = default;
  explicit Table(std::vector<std::string> names);

  /** Appends a row. Cells that it lacks at the end are empty. */
  void
  Add(std::vector<std::string> cells, std::size_t line = 0);

  std::optional<std::size_t>
  Find(std::string_view column) const;

  /** Throws Error, listing the columns, if there is no such one. */
  std::size_t
  Require(std::string_view column) const;

  /** Empty if there is no such column. */
  const std::string &
  Text(const Row & row, std::string_view column) const;

  /** NaN for a missing value (empty, ?, NA, NaN). Throws Error for any other cell that is not plainly a number. */
  double
  Number(const Row & row, std::size_t column) const;

  /** "FILE, line N", to begin a message with. */
  std::string
  Where(const Row & row) const;
};

enum class TableText : std::uint8_t
{
  Unicode, ///< UTF-8, or UTF-16 with a byte order mark. Anything else is refused.
  AnyBytes ///< For tables that we write, since a file's name need not be UTF-8.
};

/** Reads an ARFF (by its extension), or a CSV as spreadsheets save it. Cells are trimmed and blank rows dropped.
 *
 * The header is the row that holds most of `keyColumns`, or else the first that is as wide as the data.
 * Throws Error. */
Table
ReadTable(const std::filesystem::path &    path,
          const std::vector<std::string> & keyColumns = {},
          TableText                        kind = TableText::Unicode);

/** Writes an ARFF (by its extension) or a CSV, whole or not at all. Throws Error. */
void
WriteTable(const std::filesystem::path & path, const Table & table);

/** RFC 4180 with line feeds. Text that a spreadsheet would run as a formula gets a leading ', which ReadTable drops. */
std::string
FormatCsv(const Table & table);

/** The shortest text that reads back as the same value, in any locale. Empty for NaN and infinities. */
std::string
FormatNumber(double value);

/** Empty for no value. */
std::string
FormatNumber(const std::optional<double> & value);

/** A finite number with a decimal point, and nothing else. */
std::optional<double>
ParseNumber(std::string_view text);

/** The form in which column names and labels are compared: trimmed, in lower case, with '_' for a space. */
std::string
FoldName(std::string_view name);
} // namespace microcalc

#endif
