
#include "batch/CaseStore.h"
#include "batch/Packing.h"
#include "microcalc/Dice.h"
#include "microcalc/Features.h"
#include "microcalc/detail/MaskAlgebra.h"
#include "paper/Cache.h"
#include "paper/Patch.h"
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
  return JoinWords({ StampOfInputs(item, reading), DescribeMeasurement(SettingsOf(Enhanced)), DescribeMeasurement({}) },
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
      const HullDice dice = MeasureHullDice(AnalyzeWithin(seen, seen.region, settings).patch, seen.region);
      rows[DiceRow].insert(rows[DiceRow].end(), { dice.inside, dice.patch });
    }
  }
  return rows;
}

const JobMaker measureForPaper("paper", [](const std::string & setting) -> Task {
  const auto given = Unpack<std::pair<std::filesystem::path, std::string>>(setting);
  return [cache = given.first, reading = UnpackReadOptions(given.second)](const std::string & request, unsigned) {
    const Case item = UnpackCase(request);
    return Remembered(cache, MeasurementKey(item, reading), [&] { return PackRows(MeasureCase(item, reading)); });
  };
});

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
  const std::vector<TaskOutcome> outcomes = CollectFromWorkers(
    measureForPaper(Pack(std::pair(options.cache, PackReadOptions(options.reading)))),
    chosen.size(),
    [&](std::size_t i) { return PackCase(*chosen[i]); },
    options.workers,
    progress);

  Names columns = FeatureNames(FeatureSet::Paper);
  columns.insert(columns.begin(), { "case", "patient", "label", "measurement" });
  for (Table & table : cohort.features)
  {
    table = Table(columns);
    table.source = cohort.name;
  }
  for (std::size_t i = 0; i < chosen.size(); ++i)
  {
    if (outcomes[i].succeeded)
    {
      AddToCohort(cohort, *chosen[i], UnpackRows(outcomes[i].text));
    }
    else
    {
      chosen[i]->End(Status::Failed, outcomes[i].text);
    }
  }
}
} // namespace microcalc
