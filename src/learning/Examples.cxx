#include "learning/Examples.h"

#include "microcalc/Error.h"
#include "microcalc/Features.h"
#include "support/Text.h"
#include "table/Numbers.h"
#include "table/TableFormats.h"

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

std::string
ChoosePositiveClass(const Examples & examples, const std::string & requested)
{
  const Table &         table = examples.table;
  const Names           ours{ "benign", "malignant", "normal" };
  const auto            isOurs = [&](const auto & label) { return std::count(ours.begin(), ours.end(), label) != 0; };
  std::set<std::string> labels;
  for (const Table::Row & row : table.rows)
  {
    labels.insert(CanonicalLabel(row.cells[examples.classColumn]));
  }
  const std::string found = ListBriefly({ labels.begin(), labels.end() });
  if (labels.size() < 2)
  {
    throw Error(table.source + (labels.empty() ? ": has no row with a label" : ": every row is " + found) +
                ". Learning needs rows of two classes in column " + Cite(table.columns[examples.classColumn]) + ".");
  }
  if (labels.size() > 2 && !std::all_of(labels.begin(), labels.end(), isOurs))
  {
    const bool ourTable = std::any_of(labels.begin(), labels.end(), isOurs);
    const auto odd = std::find_if(table.rows.begin(), table.rows.end(), [&](const Table::Row & row) {
      return !isOurs(CanonicalLabel(row.cells[examples.classColumn]));
    });
    throw Error((ourTable ? table.Where(*odd) : table.source) + ": the labels are " + found +
                ". Use two classes, such as benign and malignant.");
  }

  const auto  declared = table.levels.find(table.columns[examples.classColumn]);
  std::string positive = CanonicalLabel(requested);
  if (positive.empty() && labels.count("malignant") != 0)
  {
    positive = "malignant";
  }
  else if (positive.empty() && declared != table.levels.end() && declared->second.size() > 1)
  {
    positive = CanonicalLabel(declared->second[1]);
  }
  else if (positive.empty() && labels.count("1") != 0 && labels.count("0") + labels.count("-1") != 0)
  {
    positive = "1";
  }
  if (labels.count(positive) == 0)
  {
    throw Error(table.source + ": the labels are " + found + ", and none is " +
                Cite(positive.empty() ? "malignant" : positive) + ". Name the positive class with --positive.");
  }
  return positive;
}
} // namespace

Examples::Examples(Table source, const std::string & positive)
  : table(std::move(source))
  , classColumn(IsArff(table.source) && !table.Find("label") ? table.columns.size() - 1 : table.Require("label"))
{
  const auto labelled = std::remove_if(table.rows.begin(), table.rows.end(), [this](const Table::Row & row) {
    return IsMissingValue(row.cells[classColumn]);
  });
  unlabelled = table.rows.end() - labelled;
  table.rows.erase(labelled, table.rows.end());
  positiveClass = ChoosePositiveClass(*this, positive);

  const Names                                                identifiers{ "patient", "lesion", "case" };
  std::map<std::pair<std::string, std::string>, std::size_t> numbers;
  for (const Table::Row & row : table.rows)
  {
    classes.push_back(CanonicalLabel(row.cells[classColumn]) == positiveClass ? 1 : 0);
    std::pair<std::string, std::string> key{ "", std::to_string(groups.size()) };
    const auto named = std::find_if(identifiers.begin(), identifiers.end(), [&](const std::string & column) {
      return !IsMissingValue(table.Text(row, column));
    });
    if (named != identifiers.end())
    {
      key = { *named, CanonicalLabel(table.Text(row, *named)) };
      if (std::count(groupedBy.begin(), groupedBy.end(), *named) == 0)
      {
        groupedBy.push_back(*named);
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
ReadFeatureTable(const std::filesystem::path & path)
{
  Names keys = FeatureNames();
  keys.emplace_back("label");
  return ReadTable(path, keys);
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
