#include "microcalc/Manifest.h"

#include "io/ReviewedImages.h"
#include "microcalc/Table.h"
#include "support/Paths.h"
#include "support/Text.h"
#include "table/Numbers.h"
#include "table/Vocabulary.h"

#include <algorithm>
#include <cmath>

namespace microcalc
{
namespace
{
/** Gives the rows of a manifest's table, whatever its columns are called. */
class ManifestReader
{
public:
  explicit ManifestReader(const Table & table)
    : m_Table(table)
  {
    RequireColumn(table, Column::Image);
    for (const std::string & name : table.columns)
    {
      if (const auto column = ColumnNamed(name); column && !m_Columns.contains(*column))
      {
        m_Columns[*column] = RequireColumn(table, *column);
      }
    }
    m_Labels = StandardLabels(table, Place(Column::Label));
  }

  ManifestRow
  Row(std::size_t index)
  {
    const Table::Row & cells = m_Table.rows[index];
    const SideAndView  view = StandardView(Text(cells, Column::View));
    ManifestRow        row;
    row.where = m_Table.Where(cells);
    row.image = cells.cells[m_Columns[Column::Image]];
    row.spacing =
      Place(Column::Spacing) ? Text(cells, Column::Spacing) : Numbers(cells, { Column::SpacingX, Column::SpacingY });
    row.roi = Region(cells);
    row.mask = Text(cells, Column::Mask);
    row.candidates = Text(cells, Column::Candidates);
    // A column of that name with other words is the user's own, and only passes through.
    row.label = IsRejection(Text(cells, Column::Decision)) ? "normal" : m_Labels[index];
    row.patient = Id(cells, Column::Patient);
    row.lesion = Id(cells, Column::Lesion);
    row.study = Id(cells, Column::Study);
    row.side = Text(cells, Column::Side).empty() ? view.side : StandardSide(Text(cells, Column::Side));
    row.view = view.view;
    PassThrough(cells, row);
    return row;
  }

private:
  std::optional<std::size_t>
  Place(Column column) const
  {
    const auto found = m_Columns.find(column);
    return found == m_Columns.end() ? std::nullopt : std::optional(found->second);
  }

  bool
  HasAll(std::initializer_list<Column> columns) const
  {
    return std::ranges::all_of(columns, [&](Column column) { return Place(column).has_value(); });
  }

  std::string
  Text(const Table::Row & cells, Column column) const
  {
    return StatedText(cells, Place(column));
  }

  /** IDs that differ only in letter case take the first one's spelling. */
  std::string
  Id(const Table::Row & cells, Column column)
  {
    const std::string id = StandardId(Text(cells, column));
    return m_Ids.try_emplace({ column, Lower(id) }, id).first->second;
  }

  /** A number with a decimal point. A comma that may separate thousands becomes "?", so that the row is refused. */
  std::string
  WithPoint(const Table::Row & cells, Column column) const
  {
    std::string text = Text(cells, column);
    const bool  ambiguous = ReadNumber(text).withPoint && !m_Table.hasDecimalCommas;
    std::ranges::replace(text, ',', ambiguous ? '?' : '.');
    return text;
  }

  /** Some cells as a list. Empty if a column is absent, or if they are all empty or 0. */
  std::string
  Numbers(const Table::Row & cells, std::initializer_list<Column> columns) const
  {
    std::vector<std::string> numbers;
    for (const Column column : columns)
    {
      numbers.push_back(WithPoint(cells, column));
    }
    const std::string list = JoinWords(numbers, ",");
    return HasAll(columns) && list.find_first_not_of("0.,") != std::string::npos ? list : "";
  }

  std::string
  Region(const Table::Row & cells) const
  {
    if (!Text(cells, Column::Roi).empty())
    {
      return Text(cells, Column::Roi);
    }
    if (const std::string circle = Numbers(cells, { Column::X, Column::Y, Column::Radius }); !circle.empty())
    {
      return "circle:" + circle;
    }
    if (Numbers(cells, { Column::XMin, Column::YMin, Column::XMax, Column::YMax }).empty())
    {
      return "";
    }
    // A cell that is no number gives a malformed ROI, which fails its own row.
    const auto number = [&](Column column) { return ParseNumber(WithPoint(cells, column)).value_or(NAN); };
    return "box:" + JoinWords({ FormatNumber(number(Column::XMin)),
                                FormatNumber(number(Column::YMin)),
                                FormatNumber(number(Column::XMax) - number(Column::XMin) + 1),
                                FormatNumber(number(Column::YMax) - number(Column::YMin) + 1) },
                              ",");
  }

  void
  PassThrough(const Table::Row & cells, ManifestRow & row) const
  {
    const std::map<std::string, std::string> standard{ { "spacing", row.spacing },
                                                       { "roi", row.roi },
                                                       { "mask", row.mask },
                                                       { "label", row.label },
                                                       { "lesion", row.lesion } };
    for (std::size_t column = 0; column < m_Table.columns.size(); ++column)
    {
      const std::string name = FoldName(m_Table.columns[column]);
      if (const auto found = standard.find(name); found != standard.end())
      {
        row.passedThrough.emplace_back(*found);
      }
      else if (!IsOneOf(name, { "", "image", "patient", "study", "side", "view" }))
      {
        row.passedThrough.emplace_back(m_Table.columns[column], cells.cells[column]);
      }
    }
    for (const auto & [name, text] : standard)
    {
      if (!m_Table.Find(name) && (!text.empty() || Place(*ColumnNamed(name))))
      {
        row.passedThrough.emplace_back(name, text);
      }
    }
  }

  const Table &                                         m_Table;
  std::map<Column, std::size_t>                         m_Columns;
  std::vector<std::string>                              m_Labels;
  std::map<std::pair<Column, std::string>, std::string> m_Ids;
};
} // namespace

std::string
SideNamed(const std::string & text)
{
  return StandardSide(text);
}

std::filesystem::path
ManifestRow::ImagePath() const
{
  return ResolvePath(folder, image);
}

std::optional<Roi>
ManifestRow::Region() const
{
  return roi.empty() ? std::nullopt : std::optional(ParseRoi(roi, folder));
}

Mammogram
ManifestRow::Read(ReadOptions options) const
{
  if (spacing.empty())
  {
    return ReadMammogram(ImagePath(), options);
  }
  options.spacing = ParseSpacing(spacing);
  options.overrideSpacing = true;
  Mammogram mammogram = ReadMammogram(ImagePath(), options);
  mammogram.spacingRule = "manifest";
  return mammogram;
}

bool
IsManifest(const std::filesystem::path & path)
{
  return IsOneOf(Lower(path.extension().string()), { ".csv", ".tsv", ".tab", ".txt", ".xls", ".xlsx", ".ods" });
}

std::vector<ManifestRow>
ReadManifest(const std::filesystem::path & path)
{
  const Table    table = ReadTable(path, KnownColumnNames());
  ManifestReader reader(table);
  if (table.rows.empty())
  {
    throw Error(path.string() + ": lists no images. Add a row for each under the header.");
  }
  std::vector<ManifestRow> rows;
  for (std::size_t index = 0; index < table.rows.size(); ++index)
  {
    rows.emplace_back(reader.Row(index)).folder = path.parent_path();
  }
  FindReviewedImages(rows);
  return rows;
}

std::string
DescribeUnknownCell(const ManifestRow & row)
{
  for (const std::string & id : { row.patient, row.study, row.lesion })
  {
    if (IsRoundedId(id))
    {
      return "a spreadsheet has rounded the ID " + Cite(id) + ". Format its column as text, and enter it again.";
    }
  }
  if (!IsOneOf(row.side, { "", "L", "R" }))
  {
    return "the side " + Cite(row.side) + " is not L or R. Correct it.";
  }
  return IsKnownLabel(row.label) ? ""
                                 : "the label " + Cite(row.label) + " is not normal, benign or malignant. Correct it.";
}

std::vector<std::string>
BreastOf(const ManifestRow & row)
{
  const bool known = !row.side.empty() && !(row.patient.empty() && row.study.empty());
  return { row.patient, row.study, row.side, known ? "" : row.ImagePath().string() };
}

bool
IsKnownLabel(const std::string & label)
{
  return IsStandardLabel(label);
}

std::string
WorseLabel(const std::string & a, const std::string & b)
{
  // A word that we do not know may name a cancer, so it must not hide behind "benign".
  const auto rank = [](const std::string & label) {
    return label.empty() ? 0 : label == "normal" ? 1 : label == "benign" ? 2 : label == "malignant" ? 4 : 3;
  };
  return rank(b) > rank(a) ? b : a;
}
} // namespace microcalc
