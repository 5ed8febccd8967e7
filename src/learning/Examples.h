#ifndef microcalc_Examples_h
#define microcalc_Examples_h

#include "learning/Dataset.h"
#include "microcalc/Table.h"

namespace microcalc
{
using Names = std::vector<std::string>;

constexpr std::size_t MaxTrainingRows = 100'000;
constexpr std::size_t MaxTrainingFeatures = 2'000;

/** The labelled rows of a feature table. */
struct Examples
{
  Table            table; ///< Without the rows that have no label.
  std::size_t      unlabelled = 0;
  std::size_t      classColumn = 0;
  std::string      positiveClass;
  std::string      cancerClass; ///< Empty unless the probability of cancer follows from that of the positive class.
  std::vector<int> classes;
  Indices          groups;
  Names            groupedBy; ///< The columns of IDs that some row is grouped by.

  /** An empty `positive` means `malignant`, else an ARFF's second class value, else 1.
   * Throws Error unless there are two classes. */
  Examples(Table source, const std::string & positive);

  /** Throws Error unless each class has two patients, the least that can be cross-validated. */
  void
  RequireTwoPatientsEach() const;

  /** Throws Error if a column is absent, or holds anything but numbers and missing values. */
  Dataset
  Take(const Names & features) const;
};

/** Reads a table whose header may be known by one of these features, of ours, or of the usual columns. */
Table
ReadFeatureTable(const std::filesystem::path & path, Names features = {});

/** Each row's patient, or else its lesion. Empty where there is none, or only a number that the toolkit gave. */
Names
SuppliedPatientIds(const Table & table);

/** Whether the row is that of a marked region in which nothing was found. */
bool
HasNoCalcification(const Table & table, const Table::Row & row);

/** The values of the `outlines` column, separated by commas. */
std::string
OutlinesOf(const Table & table);

/** Each row's values of some columns. Throws Error, as Examples::Take does. */
std::vector<Values>
FeatureValues(const Table & table, const Names & features);

/** The one value of the `measurement` column, or empty. Throws Error if there are several. */
std::string
MeasurementOf(const Table & table);

/** The pixel sizes in `spacing_x_mm` and `spacing_y_mm` of a row. */
Values
PixelSizesOf(const Table & table, const Table::Row & row);
} // namespace microcalc

#endif
