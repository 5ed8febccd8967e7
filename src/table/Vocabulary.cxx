#include "table/Vocabulary.h"

#include "microcalc/Error.h"
#include "support/Pattern.h"
#include "support/Text.h"
#include "table/Numbers.h"

#include <algorithm>
#include <iterator>
#include <sstream>

namespace microcalc
{
namespace
{
/** Each row is a standard word and then its other spellings, the most specific first, separated by spaces. */
using Spellings = std::vector<std::vector<std::string>>;

Spellings
SplitSpellings(std::initializer_list<const char *> rows)
{
  Spellings spellings;
  for (const char * row : rows)
  {
    std::istringstream words(row);
    spellings.emplace_back(std::istream_iterator<std::string>(words), std::istream_iterator<std::string>());
  }
  return spellings;
}

/** In the order of the enumeration. */
const Spellings &
ColumnSpellings()
{
  static const Spellings spellings = SplitSpellings({
    // NOLINTNEXTLINE(bugprone-suspicious-missing-comma): a long row takes two lines.
    "image image_path image_file_path image_file image_filename image_name img img_path dicom_path file_path path "
    "filename file",
    "spacing spacing_mm pixel_spacing pixel_spacing_mm pixel_size pixel_size_mm imager_pixel_spacing",
    "spacing_x_mm spacing_x pixel_spacing_x",
    "spacing_y_mm spacing_y pixel_spacing_y",
    "roi roi_path roi_file roi_mask roi_mask_path roi_mask_file_path",
    "mask mask_path mask_file mask_filename",
    "candidates",
    "label labels pathology histology diagnosis outcome ground_truth truth class severity result target malignant "
    "is_malignant cancer",
    "patient patient_id pat_id pid patient_number patient_no mrn medical_record_number subject_id subject "
    "participant_id",
    "study study_id study_uid study_instance_uid exam_id exam",
    "lesion lesion_id abnormality_id finding_id",
    "case case_id",
    "id row_id image_id sample_id record_id unnamed_0",
    "accession accession_number accession_no acc",
    "date study_date exam_date date_of_exam examination_date mammogram_date mammo_date acquisition_date",
    "side laterality image_laterality breast_side left_or_right_breast breast",
    "view view_position image_view projection",
    "x centre_x center_x x_centre x_center cx",
    "y centre_y center_y y_centre y_center cy",
    "radius radius_px r",
    "x_min",
    "y_min",
    "x_max",
    "y_max",
    "decision",
  });
  return spellings;
}

/** The row that holds a word. */
std::optional<std::size_t>
FindSpelling(const Spellings & spellings, std::string_view word)
{
  const std::string letters = LettersAndDigits(word);
  for (std::size_t row = 0; row < spellings.size(); ++row)
  {
    if (std::ranges::any_of(spellings[row], [&](const std::string & spelling) {
          return spelling.size() >= letters.size() && LettersAndDigits(spelling) == letters;
        }))
    {
      return row;
    }
  }
  return std::nullopt;
}

/** A column's cells in the form in which two columns are compared. Those that are not understood are empty. */
std::vector<std::string>
UnderstoodCells(const Table & table, Column meaning, std::size_t column)
{
  std::vector<std::string> cells =
    meaning == Column::Label ? StandardLabels(table, column) : std::vector<std::string>();
  for (std::size_t row = cells.size(); row < table.rows.size(); ++row)
  {
    cells.push_back(StatedText(table.rows[row], column));
  }
  for (std::string & cell : cells)
  {
    cell = meaning == Column::Side ? StandardSide(cell) : cell;
    if ((meaning == Column::Label && !IsStandardLabel(cell)) ||
        (meaning == Column::Side && !IsOneOf(cell, { "L", "R" })))
    {
      cell.clear();
    }
  }
  return cells;
}

/** Of several spellings, the one whose cells are understood. */
std::size_t
ChooseColumn(const Table & table, Column meaning, const std::vector<std::size_t> & candidates)
{
  std::size_t              chosen = candidates.front();
  std::vector<std::string> chosenCells;
  for (const std::size_t column : candidates)
  {
    const std::vector<std::string> cells = UnderstoodCells(table, meaning, column);
    if (std::ranges::all_of(cells, [](const std::string & cell) { return cell.empty(); }))
    {
      continue;
    }
    if (chosenCells.empty())
    {
      chosen = column;
      chosenCells = cells;
    }
    // A full path and its file name agree.
    else if (!std::equal(cells.begin(), cells.end(), chosenCells.begin(), [&](const auto & cell, const auto & other) {
               return meaning == Column::Image ? other.ends_with(cell) : cell == other;
             }))
    {
      throw Error(table.source + ": both " + Cite(table.columns[chosen]) + " and " + Cite(table.columns[column]) +
                  " could be the column " + Cite(NameOf(meaning)) + ", and they differ. Give the right one that name.");
    }
  }
  return chosen;
}
} // namespace

std::string
NameOf(Column column)
{
  return ColumnSpellings()[static_cast<std::size_t>(column)].front();
}

std::vector<std::string>
KnownColumnNames()
{
  std::vector<std::string> names;
  for (const auto & spellings : ColumnSpellings())
  {
    names.insert(names.end(), spellings.begin(), spellings.end());
  }
  return names;
}

std::optional<Column>
ColumnNamed(std::string_view name)
{
  const auto row = FindSpelling(ColumnSpellings(), name);
  return row ? std::optional(static_cast<Column>(*row)) : std::nullopt;
}

std::optional<std::size_t>
FindColumn(const Table & table, Column column)
{
  if (const auto standard = table.Find(NameOf(column)))
  {
    return standard;
  }
  std::vector<std::string> names(table.columns.size());
  std::transform(table.columns.begin(), table.columns.end(), names.begin(), LettersAndDigits);
  std::vector<std::size_t> candidates;
  for (const std::string & spelling : ColumnSpellings()[static_cast<std::size_t>(column)])
  {
    if (const auto found = std::ranges::find(names, LettersAndDigits(spelling)); found != names.end())
    {
      candidates.push_back(found - names.begin());
    }
  }
  // A table may well have two kinds of ID for one thing, and either will do.
  const bool identifies = column >= Column::Patient && column <= Column::Date;
  if (candidates.size() > 1 && !identifies)
  {
    return ChooseColumn(table, column, candidates);
  }
  return candidates.empty() ? std::nullopt : std::optional(candidates.front());
}

std::size_t
RequireColumn(const Table & table, Column column)
{
  const auto found = FindColumn(table, column);
  return found ? *found : table.Require(NameOf(column));
}

std::string
StatedText(const Table::Row & row, std::optional<std::size_t> column)
{
  return !column || IsMissingValue(row.cells[*column]) ? "" : row.cells[*column];
}

std::string
StandardLabel(std::string_view cell)
{
  static const Spellings spellings = SplitSpellings(
    { "normal norm n", "benign b benign_without_callback benign_with_callback", "malignant m malign cancer" });
  const auto row = FindSpelling(spellings, cell);
  // "M?" states a doubt.
  return row && !cell.contains('?') ? spellings[*row].front() : Lower(std::string(cell));
}

std::vector<std::string>
StandardLabels(const Table & table, std::optional<std::size_t> column)
{
  std::map<std::string, std::string> labels;
  for (const Table::Row & row : table.rows)
  {
    labels.try_emplace(StatedText(row, column));
  }
  const auto number = [](const std::string & cell) {
    return ReadNumber(cell).withPoint.value_or(ReadNumber(cell).withComma.value_or(-2));
  };
  // In a column of 0, 1 and 2, or of BI-RADS categories, 1 is no cancer.
  const bool binary = std::ranges::all_of(labels, [&](const auto & entry) {
    return !ReadNumber(entry.first).IsNumber() || number(entry.first) == 0 || number(entry.first) == 1;
  });
  const bool asksIfCancer =
    column && IsOneOf(LettersAndDigits(table.columns[*column]), { "malignant", "ismalignant", "cancer" });
  for (auto & [cell, label] : labels)
  {
    const bool yes = (binary && number(cell) == 1) || (asksIfCancer && IsOneOf(Lower(cell), { "y", "yes", "true" }));
    const bool no = (binary && number(cell) == 0) || (asksIfCancer && IsOneOf(Lower(cell), { "n", "no", "false" }));
    label = yes ? "malignant" : no ? "benign" : StandardLabel(cell);
  }
  std::vector<std::string> byRow;
  byRow.reserve(table.rows.size());
  for (const Table::Row & row : table.rows)
  {
    byRow.push_back(labels[StatedText(row, column)]);
  }
  return byRow;
}

namespace
{
std::optional<std::size_t>
FindDecision(const std::string & cell)
{
  static const Spellings words =
    SplitSpellings({ "none undecided", "confirmed confirm accepted", "rejected reject", "added add" });
  return cell.empty() ? std::optional<std::size_t>(0) : FindSpelling(words, cell);
}
} // namespace

bool
IsRejection(const std::string & cell)
{
  return FindDecision(cell) == static_cast<std::size_t>(Decision::Rejected);
}

Decision
DecisionOf(const Table & table, const Table::Row & row)
{
  const std::string cell = StatedText(row, table.Find("decision"));
  const auto        word = FindDecision(cell);
  if (!word)
  {
    throw Error(table.Where(row) + ": the decision " + Cite(cell) +
                " is not confirmed, rejected or added. Correct it.");
  }
  return static_cast<Decision>(*word);
}

bool
IsStandardLabel(std::string_view label)
{
  return IsOneOf(label, { "", "normal", "benign", "malignant" });
}

std::string
StandardSide(const std::string & cell)
{
  static const Spellings spellings = SplitSpellings({ "L lt left left_breast", "R rt right right_breast" });
  const auto             row = FindSpelling(spellings, cell);
  return row ? spellings[*row].front() : cell;
}

SideAndView
StandardView(const std::string & cell)
{
  static const Spellings spellings = SplitSpellings({ "CC cranio_caudal",
                                                      "MLO medio_lateral_oblique",
                                                      "ML medio_lateral",
                                                      "LM latero_medial",
                                                      "LMO latero_medial_oblique",
                                                      "FB",
                                                      "SIO",
                                                      "ISO",
                                                      "XCCL",
                                                      "XCCM",
                                                      "XCC" });
  for (const std::size_t end : { cell.size(), std::min(cell.find(' '), cell.size()) })
  {
    if (const auto row = FindSpelling(spellings, cell.substr(0, end)))
    {
      return { "", spellings[*row].front() + cell.substr(end) };
    }
  }
  const std::string letters = LettersAndDigits(cell);
  for (std::size_t split = 1; split < std::min<std::size_t>(letters.size(), 6); ++split)
  {
    const std::string side = StandardSide(letters.substr(0, split));
    if (const auto row = FindSpelling(spellings, letters.substr(split)); row && IsOneOf(side, { "L", "R" }))
    {
      return { side, spellings[*row].front() };
    }
  }
  return { "", cell };
}

std::string
StandardId(const std::string & cell)
{
  const std::size_t mark = cell.find_first_not_of("0123456789");
  const bool        whole = mark > 0 && mark != std::string::npos && mark + 1 < cell.size() && mark + 4 > cell.size() &&
                            (cell[mark] == '.' || cell[mark] == ',') &&
                            cell.find_first_not_of('0', mark + 1) == std::string::npos;
  return whole ? cell.substr(0, mark) : cell;
}

bool
IsRoundedId(const std::string & cell)
{
  static const Pattern scientific(R"(\d([.,]\d+)?[eE]\+\d+)");
  return cell.size() < 30 && cell.contains('+') && scientific.Matches(cell);
}
} // namespace microcalc
