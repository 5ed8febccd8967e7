#include "batch/Findings.h"
#include "microcalc/Dice.h"
#include "microcalc/Features.h"
#include "microcalc/ShapeAlgebra.h"
#include "study/Cache.h"
#include "study/Patch.h"
#include "support/Fingerprint.h"
#include "support/Text.h"

namespace microcalc
{
namespace
{
/** The rows that a case's measurement has after those of the variants. */
constexpr std::size_t AreaRow = VariantCount;
constexpr std::size_t DiceRow = VariantCount + 1;

std::string
MeasurementKey(const Case & item, const ReadOptions & reading)
{
  const Roi     roi = item.roi.value_or(Roi());
  const Spacing given = reading.spacing.value_or(Spacing{ 0, 0 });
  return JoinWords({ FileStamp(item.row.ImagePath()),
                     roi.text,
                     roi.file.empty() ? "" : FileStamp(roi.file),
                     item.row.spacing,
                     FormatNumber(given.x) + ',' + FormatNumber(given.y) + (reading.overrideSpacing ? " for all" : ""),
                     DescribeMeasurement(SettingsOf(Enhanced)),
                     DescribeMeasurement({}) },
                   "\n");
}

std::vector<Values>
MeasureCase(const Case & item, const ReadOptions & reading)
{
  const Patch         native = ReadPatch(item, reading);
  const Patch         patch = AtPaperScale(native);
  std::vector<Values> rows(DiceRow + 1);
  for (const Variant variant : { Enhanced, Unenhanced, SmallBlocks })
  {
    rows[variant] = AnalyzeWithin(patch, patch.region, SettingsOf(variant)).findings.at(0).features;
    rows[variant].resize(FeatureNames(FeatureSet::Paper).size());
  }
  rows[AreaRow] = { Area(patch.region) * patch.image->GetSpacing()[0] * patch.image->GetSpacing()[1] };
  if (item.roi && item.roi->kind != Roi::Kind::Whole)
  {
    for (const auto & [seen, settings] : { std::pair{ patch, SettingsOf(Enhanced) }, { native, {} } })
    {
      const Analysis inBox = AnalyzeWithin(seen, Filled(BoundingBox(seen.region)), settings);
      const HullDice dice = MeasureHullDice(CalcificationPixels(inBox), seen.region);
      rows[DiceRow].insert(rows[DiceRow].end(), { dice.inside, dice.patch });
    }
  }
  return rows;
}

void
AddToCohort(Cohort & cohort, const Case & item, const std::vector<Values> & rows)
{
  for (const Variant variant : { Enhanced, Unenhanced, SmallBlocks })
  {
    Names cells{ item.name, PatientOf(item), item.row.label, DescribeMeasurement(SettingsOf(variant)) };
    for (const double value : rows[variant])
    {
      cells.push_back(FormatNumber(value));
    }
    cohort.features[variant].Add(std::move(cells));
  }
  cohort.regionAreas.push_back(rows[AreaRow][0]);
  if (!rows[DiceRow].empty())
  {
    std::copy(rows[DiceRow].begin(), rows[DiceRow].end(), cohort.dice.emplace_back().begin());
  }
}
} // namespace

void
MeasureCohort(Cohort & cohort, const StudyOptions & options, const Threads::Observer & progress)
{
  std::vector<Case *> chosen;
  for (Case & item : cohort.cases)
  {
    if (item.status == Status::Ok)
    {
      chosen.push_back(&item);
    }
  }
  std::vector<TaskOutcome> outcomes(chosen.size());
  std::size_t              done = 0;
  RunInWorkers(
    chosen.size(),
    options.workers,
    [&](std::size_t i, unsigned) {
      return Remembered(options.cache, MeasurementKey(*chosen[i], options.reading), [&] {
        return PackRows(MeasureCase(*chosen[i], options.reading));
      });
    },
    [&](std::size_t i, TaskOutcome outcome) {
      outcomes[i] = std::move(outcome);
      progress(static_cast<double>(++done) / static_cast<double>(chosen.size()));
    });

  Names columns = FeatureNames(FeatureSet::Paper);
  columns.insert(columns.begin(), { "case", "patient", "label", "measurement" });
  for (Table & table : cohort.features)
  {
    table = Table(columns);
    table.source = cohort.name;
  }
  for (std::size_t i = 0; i < chosen.size(); ++i)
  {
    outcomes[i].succeeded ? AddToCohort(cohort, *chosen[i], UnpackRows(outcomes[i].text))
                          : chosen[i]->End(Status::Failed, outcomes[i].text);
  }
}
} // namespace microcalc
