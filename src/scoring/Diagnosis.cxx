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
AddOutcome(Outcomes & outcomes, const std::optional<double> & score, const std::string & label, std::size_t patient)
{
  if (score && !label.empty())
  {
    outcomes.repeats.resize(1);
    outcomes.repeats.front().push_back(*score);
    outcomes.classes.push_back(label == "malignant" ? 1 : 0);
    outcomes.groups.push_back(patient);
  }
}
} // namespace

Outcomes
OutcomesByFinding(const std::vector<ImageWithTruth> & images, const std::vector<Mark> & searchMarks)
{
  Outcomes outcomes;
  for (const ImageWithTruth & image : images)
  {
    for (const SavedCase * item : image.cases)
    {
      if (const ManifestRow * row = image.RowOf(*item); row != nullptr && item->marked)
      {
        AddOutcome(
          outcomes, item->IsEmptyRegion() ? 0 : CaseSummary(item->result).Malignancy(), row->label, image.patient);
      }
    }
  }
  for (const Mark & mark : searchMarks)
  {
    if (mark.lesion != nullptr && mark.finding != nullptr)
    {
      AddOutcome(outcomes, mark.finding->malignancy, mark.lesion->label, mark.image->patient);
    }
  }
  return outcomes;
}

Outcomes
OutcomesByBreast(const std::vector<ImageWithTruth> & images)
{
  struct Breast
  {
    std::optional<double> suspicion;
    std::string           label;
    std::size_t           patient = 0;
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
      breast.suspicion = std::max(breast.suspicion, item->Suspicion());
      breast.label = WorseLabel(breast.label, image.Label());
      breast.patient = image.patient;
    }
  }
  Outcomes outcomes;
  for (const auto & [key, breast] : breasts)
  {
    AddOutcome(outcomes, breast.suspicion, breast.label, breast.patient);
  }
  return outcomes;
}

LabelledBreasts
ReadLabelledBreasts(const std::filesystem::path & folder)
{
  const Table                                                table = ReadRunTable(folder, "breasts.csv");
  LabelledBreasts                                            breasts;
  std::map<std::pair<std::string, std::size_t>, std::size_t> patients;
  const std::vector<std::string>                             labels = StandardLabels(table, table.Find("label"));
  std::set<std::string>                                      emptyRegions;
  if (std::any_of(
        table.rows.begin(), table.rows.end(), [&](auto & row) { return table.Text(row, "suspicion").empty(); }))
  {
    for (const SavedCase & item : ReadSavedRun(folder))
    {
      emptyRegions.insert(item.IsEmptyRegion() ? item.name : "");
    }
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
    AddOutcome(breasts.outcomes, suspicion, label, patient->second);
  }
  return breasts;
}
} // namespace microcalc
