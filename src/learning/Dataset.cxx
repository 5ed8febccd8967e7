#include "learning/Dataset.h"

#include "microcalc/Table.h"
#include "support/Fingerprint.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

namespace microcalc
{
std::size_t
Dataset::Positives() const
{
  return std::ranges::count(classes, 1);
}

bool
Dataset::HasBothClasses() const
{
  return Positives() != 0 && Positives() != Size();
}

std::size_t
Dataset::GroupCount() const
{
  return std::set<std::size_t>(groups.begin(), groups.end()).size();
}

Dataset
Dataset::WithRows(const Indices & chosen) const
{
  return { Pick(rows, chosen), Pick(classes, chosen), Pick(groups, chosen) };
}

Dataset
Dataset::WithColumns(const Indices & chosen) const
{
  Dataset narrowed{ {}, classes, groups };
  for (const Values & row : rows)
  {
    narrowed.rows.push_back(Pick(row, chosen));
  }
  return narrowed;
}

Values
Dataset::SortedColumn(std::size_t column) const
{
  Values known;
  for (const Values & row : rows)
  {
    if (!std::isnan(row[column]))
    {
      known.push_back(row[column]);
    }
  }
  std::ranges::sort(known);
  return known;
}

Indices
Dataset::SortedRows(std::size_t column, Indices chosen) const
{
  std::vector<std::pair<double, std::size_t>> known;
  known.reserve(chosen.size());
  for (const std::size_t row : chosen)
  {
    if (!std::isnan(rows[row][column]))
    {
      known.emplace_back(rows[row][column], row);
    }
  }
  std::ranges::sort(known);
  chosen.resize(known.size());
  std::transform(known.begin(), known.end(), chosen.begin(), [](const auto & entry) { return entry.second; });
  return chosen;
}

Indices
Sequence(std::size_t count)
{
  Indices indices(count);
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
}

std::string
Checksum(const Dataset & data)
{
  std::string text;
  for (std::size_t row = 0; row < data.Size(); ++row)
  {
    for (const double value : data.rows[row])
    {
      text += FormatNumber(value) + ',';
    }
    text += std::to_string(data.classes[row]) + ',' + std::to_string(data.groups[row]) + '\n';
  }
  return Checksum(text);
}
} // namespace microcalc
