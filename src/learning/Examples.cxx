#include "learning/Examples.h"

#include "microcalc/Error.h"
#include "microcalc/Features.h"
#include "support/Pattern.h"
#include "support/Text.h"
#include "table/Numbers.h"
#include "table/TableFormats.h"
#include "table/Vocabulary.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

namespace microcalc
{
namespace
{
/** A label or an identifier in one spelling: 1.0 and 1 are the same, as are P1 and p1. Empty if it is missing. */
std::string
CanonicalLabel(const std::string & cell)
{
  const auto number = ParseNumber(cell);
  return IsMissingValue(cell) ? "" : (number && std::abs(*number) < 1e15 ? FormatNumber(number) : FoldName(cell));
}

/** Each row's class. Spellings are merged only if all are ours, since another field's "b" is not "benign". */
Names
ClassNames(const Table & table, std::size_t column)
{
  Names written;
  for (const Table::Row & row : table.rows)
  {
    written.push_back(CanonicalLabel(row.cells[column]));
  }
  const Names standard = StandardLabels(table, column);
  const bool  numbers = std::ranges::all_of(written, [](auto & name) { return ParseNumber(name).has_value(); });
  return !numbers && std::ranges::all_of(standard, IsStandardLabel) ? standard : written;
}

void
RequireTwoClasses(const Table & table, std::size_t column, const std::set<std::string> & labels)
{
  const std::string found = ListBriefly({ labels.begin(), labels.end() });
  if (labels.size() < 2)
  {
    throw Error(table.source + (labels.empty() ? ": has no row with a label" : ": every row is " + found) +
                ". Learning needs rows of two classes in column " + Cite(table.columns[column]) + ".");
  }
  if (labels.size() > 2 && !std::ranges::all_of(labels, IsStandardLabel))
  {
    const Names standard = StandardLabels(table, column);
    const bool  ours = std::ranges::any_of(standard, IsStandardLabel);
    const auto  odd = std::ranges::find_if_not(standard, IsStandardLabel) - standard.begin();
    throw Error((ours ? table.Where(table.rows[odd]) : table.source) + ": the labels are " + found +
                ". Use two classes, such as benign and malignant.");
  }
}

std::string
CancerClassOf(const std::set<std::string> & labels)
{
  if (labels.contains("1") && (labels.contains("0") || labels.contains("-1")))
  {
    return "1";
  }
  const auto cancer = std::ranges::find_if(labels, [](auto & label) { return StandardLabel(label) == "malignant"; });
  // Beside a word that we do not know, "m" may as well be "male".
  return cancer == labels.end() || *cancer == "m" ? "" : *cancer;
}

std::string
ChoosePositiveClass(const Examples & examples, const std::set<std::string> & labels, const std::string & requested)
{
  const Table & table = examples.table;
  const auto    declared = table.levels.find(table.columns[examples.classColumn]);
  std::string   positive = CanonicalLabel(requested);
  if (positive.empty())
  {
    const bool byOrder =
      declared != table.levels.end() && declared->second.size() > 1 && IsOneOf(examples.cancerClass, { "", "1" });
    positive = byOrder ? CanonicalLabel(declared->second[1]) : examples.cancerClass;
  }
  const std::string standard = positive == "1" ? "malignant" : positive == "0" ? "benign" : StandardLabel(positive);
  if (!labels.contains(positive) && !labels.contains(standard))
  {
    throw Error(table.source + ": the labels are " + ListBriefly({ labels.begin(), labels.end() }) + ", and none is " +
                Cite(positive.empty() ? "malignant" : positive) + ". Name the positive class with --positive.");
  }
  return labels.contains(positive) ? positive : standard;
}

std::size_t
ClassColumnOf(const Table & table)
{
  const bool last = IsArff(table.source) && !table.Find("label");
  return last ? table.columns.size() - 1 : RequireColumn(table, Column::Label);
}

/** Every column that has one of these meanings, in that order, and each standard name before its other spellings. */
Indices
ColumnsOf(const Table & table, std::initializer_list<Column> meanings)
{
  Indices columns;
  for (const Column meaning : meanings)
  {
    if (const auto first = FindColumn(table, meaning))
    {
      columns.push_back(*first);
    }
    for (std::size_t column = 0; column < table.columns.size(); ++column)
    {
      if (ColumnNamed(table.columns[column]) == meaning && column != columns.back())
      {
        columns.push_back(column);
      }
    }
  }
  return columns;
}

std::optional<std::size_t>
FirstStated(const Table::Row & row, const Indices & columns)
{
  const auto found =
    std::ranges::find_if(columns, [&](std::size_t column) { return !IsMissingValue(row.cells[column]); });
  return found == columns.end() ? std::nullopt : std::optional(*found);
}
} // namespace

Examples::Examples(Table source, const std::string & positive)
  : table(std::move(source))
  , classColumn(ClassColumnOf(table))
{
  const auto labelled = std::remove_if(table.rows.begin(), table.rows.end(), [this](const Table::Row & row) {
    // A score of malignancy is for true clusters, so a false positive is no example of a benign one.
    return IsMissingValue(row.cells[classColumn]) || IsRejection(table.Text(row, "decision"));
  });
  unlabelled = table.rows.end() - labelled;
  table.rows.erase(labelled, table.rows.end());

  const Names                 names = ClassNames(table, classColumn);
  const std::set<std::string> labels(names.begin(), names.end());
  RequireTwoClasses(table, classColumn, labels);
  cancerClass = CancerClassOf(labels);
  positiveClass = ChoosePositiveClass(*this, labels, positive);
  // Against benign, the other class is cancer and normal together.
  cancerClass = labels.size() == 2 || cancerClass == positiveClass ? cancerClass : "";

  const Indices identifiers = ColumnsOf(table, { Column::Patient, Column::Lesion, Column::Case, Column::RowId });
  std::map<std::pair<std::string, std::string>, std::size_t> numbers;
  for (const Table::Row & row : table.rows)
  {
    classes.push_back(names[classes.size()] == positiveClass ? 1 : 0);
    std::pair<std::string, std::string> key{ "", std::to_string(groups.size()) };
    if (const auto named = FirstStated(row, identifiers))
    {
      key = { FoldName(table.columns[*named]), CanonicalLabel(StandardId(row.cells[*named])) };
      if (std::ranges::count(groupedBy, key.first) == 0)
      {
        groupedBy.push_back(key.first);
      }
    }
    groups.push_back(numbers.emplace(key, numbers.size()).first->second);
  }
}

void
Examples::RequireTwoPatientsEach() const
{
  std::array<std::set<std::size_t>, 2> patients;
  for (std::size_t row = 0; row < classes.size(); ++row)
  {
    patients[classes[row]].insert(groups[row]);
  }
  if (std::min(patients[0].size(), patients[1].size()) < 2)
  {
    throw Error(table.source + ": one class has a single patient, who cannot be both learned from and tested. "
                               "Cross-validation needs at least two patients in each class.");
  }
}

Dataset
Examples::Take(const Names & features) const
{
  if (table.rows.size() > MaxTrainingRows || features.size() > MaxTrainingFeatures)
  {
    throw Error(table.source + ": is past the limit for learning, of " + std::to_string(MaxTrainingRows) +
                " rows and " + std::to_string(MaxTrainingFeatures) + " features. Use fewer rows, or --features.");
  }
  return { FeatureValues(table, features), classes, groups };
}

Table
ReadFeatureTable(const std::filesystem::path & path, Names features)
{
  for (const Names & more : { FeatureNames(), KnownColumnNames() })
  {
    features.insert(features.end(), more.begin(), more.end());
  }
  return ReadTable(path, features, TableText::AnyBytes);
}

Names
SuppliedPatientIds(const Table & table)
{
  static const Pattern ourNumber(R"(patient-\d+)");
  const Indices        columns = ColumnsOf(table, { Column::Patient, Column::Lesion });
  const auto           source = table.Find("patient_source");
  const bool           ours = table.Find("measurement").has_value();
  Names                ids;
  for (const Table::Row & row : table.rows)
  {
    const auto        named = FirstStated(row, columns);
    const std::string id = named ? CanonicalLabel(StandardId(row.cells[*named])) : "";
    const bool numbered = source ? row.cells[*source] == "header" : ours && id.size() < 30 && ourNumber.Matches(id);
    ids.push_back(numbered ? "" : id);
  }
  return ids;
}

bool
HasNoCalcification(const Table & table, const Table::Row & row)
{
  const auto count = table.Find("calcification_count");
  return count && table.Number(row, *count) == 0;
}

std::string
OutlinesOf(const Table & table)
{
  std::set<std::string> makers;
  for (const Table::Row & row : table.rows)
  {
    makers.insert(FoldName(table.Text(row, "outlines")));
  }
  makers.erase("");
  return JoinWords({ makers.begin(), makers.end() }, ",");
}

std::vector<Values>
FeatureValues(const Table & table, const Names & features)
{
  Indices columns;
  Names   absent;
  for (const std::string & name : features)
  {
    if (const auto column = table.Find(name))
    {
      columns.push_back(*column);
    }
    else
    {
      absent.push_back(name);
    }
  }
  if (!absent.empty())
  {
    throw Error(table.source + ": lacks the features " + ListBriefly(absent) +
                ". Check the names, or write the table again with 'microcalc features --set full'.");
  }
  std::vector<Values> rows;
  for (const Table::Row & row : table.rows)
  {
    Values & values = rows.emplace_back();
    for (const std::size_t column : columns)
    {
      values.push_back(table.Number(row, column));
      if (std::abs(values.back()) > 1e100) // Its square would overflow.
      {
        throw Error(table.Where(row) + ": " + Cite(row.cells[column]) + " in column " + Cite(table.columns[column]) +
                    " is too large. If it stands for a missing value, leave the cell empty.");
      }
    }
  }
  return rows;
}

std::string
MeasurementOf(const Table & table)
{
  std::string measurement;
  for (const Table::Row & row : table.rows)
  {
    const std::string & cell = table.Text(row, "measurement");
    if (!cell.empty() && !measurement.empty() && cell != measurement)
    {
      throw Error(table.Where(row) + ": was measured as " + Cite(cell) + ", and earlier rows as " + Cite(measurement) +
                  ". Such features do not compare: write the whole table with one call of 'microcalc features'.");
    }
    measurement = cell.empty() ? measurement : cell;
  }
  return measurement;
}

Values
PixelSizesOf(const Table & table, const Table::Row & row)
{
  Values sizes;
  for (const char * name : { "spacing_x_mm", "spacing_y_mm" })
  {
    if (const auto column = table.Find(name); column && table.Number(row, *column) > 0)
    {
      sizes.push_back(table.Number(row, *column));
    }
  }
  return sizes;
}
} // namespace microcalc
