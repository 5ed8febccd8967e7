#include "scoring/Diagnosis.h"
#include "support/Text.h"
#include "table/Vocabulary.h"

#include <cmath>
#include <iterator>
#include <map>
#include <set>
#include <sstream>

namespace microcalc
{
namespace
{
void
AddUnit(ScoredUnits & units, ScoredUnit unit, const std::optional<double> & score, const std::string & label)
{
  if (score && !label.empty())
  {
    unit.score = *score;
    unit.isMalignant = label == "malignant";
    units.push_back(std::move(unit));
  }
}

ScoredUnit
UnitOfRow(const ImageWithTruth & image, const ManifestRow & row, const std::string & column)
{
  return { row.where, 0, false, image.patient, column.empty() ? "" : image.Cell(row, column).value_or("") };
}
} // namespace

Outcomes
OutcomesOf(const ScoredUnits & units)
{
  Outcomes outcomes{ {}, {}, { {} } };
  for (const ScoredUnit & unit : units)
  {
    outcomes.repeats.front().push_back(unit.score);
    outcomes.classes.push_back(unit.isMalignant ? 1 : 0);
    outcomes.groups.push_back(unit.patient);
  }
  return outcomes;
}

ScoredUnits
ScoresByFinding(const std::vector<ImageWithTruth> & images,
                const std::vector<Mark> &           searchMarks,
                const std::string &                 column)
{
  ScoredUnits units;
  for (const ImageWithTruth & image : images)
  {
    for (const SavedCase * item : image.cases)
    {
      if (const ManifestRow * row = image.RowOf(*item); row != nullptr && item->marked)
      {
        AddUnit(units,
                UnitOfRow(image, *row, column),
                item->IsEmptyRegion() ? 0 : CaseSummary(item->result).Malignancy(),
                row->label);
      }
    }
  }
  for (const Mark & mark : searchMarks)
  {
    if (mark.lesion != nullptr && mark.finding != nullptr)
    {
      AddUnit(units, UnitOfRow(*mark.image, *mark.lesion, column), mark.finding->malignancy, mark.lesion->label);
    }
  }
  return units;
}

ScoredUnits
ScoresByBreast(const std::vector<ImageWithTruth> & images, const std::string & column)
{
  struct Breast
  {
    std::optional<double> suspicion;
    std::string           label;
    ScoredUnit            unit;
  };
  std::map<std::vector<std::string>, Breast> breasts;
  for (const ImageWithTruth & image : images)
  {
    for (const SavedCase * item : image.cases)
    {
      ManifestRow row = image.truth.front();
      for (const auto column : { &ManifestRow::patient, &ManifestRow::study, &ManifestRow::side })
      {
        row.*column = (row.*column).empty() ? item->row.*column : row.*column;
      }
      Breast & breast = breasts[BreastOf(row)];
      breast.suspicion = std::max(breast.suspicion, item->countsForBreast ? item->Suspicion() : std::nullopt);
      breast.label = WorseLabel(breast.label, image.Label());
      for (const ManifestRow & own : image.truth)
      {
        const ScoredUnit unit = UnitOfRow(image, own, column);
        breast.unit = breast.unit.key.empty() ? unit : breast.unit;
        std::string & group = breast.unit.group;
        group = group.empty() || group == unit.group ? unit.group : (unit.group.empty() ? group : "mixed");
      }
    }
  }
  ScoredUnits units;
  for (const auto & [key, breast] : breasts)
  {
    AddUnit(units, breast.unit, breast.suspicion, breast.label);
  }
  return units;
}

LabelledBreasts
ReadLabelledBreasts(const std::filesystem::path & folder, const std::string & column)
{
  const Table                                                table = ReadRunTable(folder, "breasts.csv");
  LabelledBreasts                                            breasts;
  std::map<std::pair<std::string, std::size_t>, std::size_t> patients;
  const std::vector<std::string>                             labels = StandardLabels(table, table.Find("label"));
  std::set<std::string>                                      emptyRegions;
  if (std::ranges::any_of(table.rows, [&](auto & row) { return table.Text(row, "suspicion").empty(); }))
  {
    for (const SavedCase & item : ReadSavedRun(folder))
    {
      emptyRegions.insert(item.IsEmptyRegion() ? item.name : "");
    }
  }
  // Names and numbers are a folder's own, so two runs know a breast only by its images.
  const Table                        cases = ReadRunTable(folder, "cases.csv");
  std::map<std::string, std::string> imageOf;
  for (const Table::Row & row : cases.rows)
  {
    imageOf[cases.Text(row, "case")] = std::filesystem::path(cases.Text(row, "image")).lexically_normal().string();
  }
  for (const Table::Row & row : table.rows)
  {
    const std::string & label = labels[&row - table.rows.data()];
    double              suspicion = table.Number(row, table.Require("suspicion"));
    CheckLabel(label, table.Where(row));
    std::istringstream names(table.Text(row, "cases"));
    if (std::isnan(suspicion) && std::any_of(std::istream_iterator<std::string>(names), {}, [&](auto & name) {
          return emptyRegions.count(name);
        }))
    {
      suspicion = 0;
      ++breasts.emptyRegions;
    }
    if (label.empty() || std::isnan(suspicion))
    {
      ++(label.empty() ? breasts.unlabelled : breasts.unscored);
      continue;
    }
    breasts.withFailedView += IsOneOf(table.Text(row, "failed_cases"), { "", "0" }) ? 0 : 1;
    const std::string & name = table.Text(row, "patient");
    const auto          patient = patients.try_emplace({ name, name.empty() ? row.line : 0 }, patients.size()).first;
    const std::string   group = column.empty() ? "" : row.cells[table.Require(column)];
    std::istringstream  own(table.Text(row, "cases"));
    std::vector<std::string> paths;
    std::transform(std::istream_iterator<std::string>(own), {}, std::back_inserter(paths), [&](auto & item) {
      return imageOf[item];
    });
    std::ranges::sort(paths);
    AddUnit(breasts.units, { JoinWords(paths, "\n"), 0, false, patient->second, group }, suspicion, label);
  }
  return breasts;
}
} // namespace microcalc
