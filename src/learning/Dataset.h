#ifndef microcalc_Dataset_h
#define microcalc_Dataset_h

#include <cstddef>
#include <string>
#include <vector>

namespace microcalc
{
using Values = std::vector<double>;
using Indices = std::vector<std::size_t>;

/** Labelled rows of features. */
struct Dataset
{
  std::vector<Values> rows;    ///< NaN is a missing value.
  std::vector<int>    classes; ///< 1 for the positive class, else 0.
  Indices             groups;  ///< Each row's patient. No split parts a group.

  std::size_t
  Size() const
  {
    return classes.size();
  }

  std::size_t
  Width() const
  {
    return rows.front().size();
  }

  std::size_t
  Positives() const;

  bool
  HasBothClasses() const;

  std::size_t
  GroupCount() const;

  Dataset
  WithRows(const Indices & chosen) const;

  Dataset
  WithColumns(const Indices & chosen) const;

  /** The values of a column that are not missing, in rising order. */
  Values
  SortedColumn(std::size_t column) const;

  /** Those of the given rows that have a value in a column, in rising order of it. */
  Indices
  SortedRows(std::size_t column, Indices chosen) const;
};

/** Of the values, classes and groups, so it does not depend on how a table was saved. */
std::string
Checksum(const Dataset & data);

/** 0 to count - 1. */
Indices
Sequence(std::size_t count);

template <typename T>
std::vector<T>
Pick(const std::vector<T> & all, const Indices & chosen)
{
  std::vector<T> picked;
  picked.reserve(chosen.size());
  for (const std::size_t index : chosen)
  {
    picked.push_back(all[index]);
  }
  return picked;
}
} // namespace microcalc

#endif
