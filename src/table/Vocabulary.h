#ifndef microcalc_Vocabulary_h
#define microcalc_Vocabulary_h

#include "microcalc/Table.h"

#include <cstdint>

namespace microcalc
{
/** The columns that commands look for. docs/tables.md lists their spellings.
 * Those from Patient to Date say whom a row is about. */
enum class Column : std::uint8_t
{
  Image,
  Spacing,
  SpacingX,
  SpacingY,
  Roi,
  Mask,
  Candidates,
  Label,
  Patient,
  Study,
  Lesion,
  Case,
  RowId,
  Accession,
  Date,
  Side,
  View,
  X,
  Y,
  Radius,
  XMin,
  YMin,
  XMax,
  YMax,
  Decision
};

/** The name under which the toolkit writes a column. */
std::string
NameOf(Column column);

/** Every spelling of every column, by which a header row is recognised. */
std::vector<std::string>
KnownColumnNames();

/** The column that a name spells, if any. */
std::optional<Column>
ColumnNamed(std::string_view name);

/** The column with the standard name, or else with another spelling. Throws Error if two could hold the images, the
 * labels or the like, and they disagree. */
std::optional<std::size_t>
FindColumn(const Table & table, Column column);

/** The same, but throws Error, listing the table's columns, if there is none. */
std::size_t
RequireColumn(const Table & table, Column column);

/** Empty for an absent column or a missing value. */
std::string
StatedText(const Table::Row & row, std::optional<std::size_t> column);

/** "normal", "benign" or "malignant" for the words that mean those, and any other text in lower case. */
std::string
StandardLabel(std::string_view cell);

/** The same for each row. 0 and 1 are benign and malignant only in a column that has no other number. */
std::vector<std::string>
StandardLabels(const Table & table, std::optional<std::size_t> column);

/** What a reviewer made of a finding. */
enum class Decision : std::uint8_t
{
  None,
  Confirmed,
  Rejected,
  Added
};

/** A row's `decision`. Throws Error for any other word. */
Decision
DecisionOf(const Table & table, const Table::Row & row);

/** Whether the cell of a `decision` column says that its row is no lesion. */
bool
IsRejection(const std::string & cell);

/** Normal, benign, malignant or empty. */
bool
IsStandardLabel(std::string_view label);

/** "L" or "R" for the ways to write those, and any other text as it is. */
std::string
StandardSide(const std::string & cell);

struct SideAndView
{
  std::string side; ///< Set if the cell has one, as "LCC" has.
  std::string view;
};

/** A known projection in upper case, such as "CC", followed by the cell's other words. Any other text as it is. */
SideAndView
StandardView(const std::string & cell);

/** Without the ".0" that pandas and spreadsheets add to a whole number. */
std::string
StandardId(const std::string & cell);

/** Whether a spreadsheet has rounded a long identifier to something like 1.23457E+11. */
bool
IsRoundedId(const std::string & cell);
} // namespace microcalc

#endif
