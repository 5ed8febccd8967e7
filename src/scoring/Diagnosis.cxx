#include "scoring/Diagnosis.h"

#include <cmath>
#include <map>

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
OutcomesByFinding(const std::vector<JudgedImage> & images, const std::vector<Mark> & searchMarks)
{
  Outcomes outcomes;
  for (const JudgedImage & image : images)
  {
    for (const SavedCase * item : image.cases)
    {
      const auto & findings = item->result.analysis.findings;
      if (const ManifestRow * row = image.RowOf(*item); row != nullptr && item->marked && !findings.empty())
      {
        AddOutcome(outcomes, findings.front().malignancy, row->label, image.patient);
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
OutcomesByBreast(const std::vector<JudgedImage> & images)
{
  struct Breast
  {
    std::optional<double> suspicion;
    std::string           label;
    std::size_t           patient = 0;
  };
  std::map<std::vector<std::string>, Breast> breasts;
  for (const JudgedImage & image : images)
  {
    for (const SavedCase * item : image.cases)
    {
      ManifestRow row = image.truth.front();
      for (const auto column : { &ManifestRow::patient, &ManifestRow::study, &ManifestRow::side })
      {
        row.*column = (row.*column).empty() ? item->row.*column : row.*column;
      }
      Breast & breast = breasts[BreastOf(row)];
      breast.suspicion = std::max(breast.suspicion, item->result.analysis.suspicion);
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
  for (const Table::Row & row : table.rows)
  {
    const std::string label = FoldName(table.Text(row, "label"));
    const double      suspicion = table.Number(row, table.Require("suspicion"));
    CheckLabel(label, table.Where(row));
    if (label.empty() || std::isnan(suspicion))
    {
      ++(label.empty() ? breasts.unlabelled : breasts.unscored);
      continue;
    }
    const std::string & name = table.Text(row, "patient");
    const auto          patient = patients.try_emplace({ name, name.empty() ? row.line : 0 }, patients.size()).first;
    AddOutcome(breasts.outcomes, suspicion, label, patient->second);
  }
  return breasts;
}
} // namespace microcalc
