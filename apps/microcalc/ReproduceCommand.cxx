#include "Outputs.h"
#include "Progress.h"
#include "options/ReadingOptions.h"

#include "batch/ResultsFolder.h"
#include "paper/PaperSheets.h"
#include "paper/StageSheets.h"
#include "support/Files.h"
#include "support/Text.h"

#include <iostream>

namespace microcalc::cli
{
namespace
{
/** The case of each cohort that Figures 3 to 8 show: the one named, else its first malignant one. */
std::vector<std::pair<std::string, const Case *>>
CasesToShow(const std::vector<Cohort> & cohorts, const Arguments & arguments)
{
  std::vector<std::pair<std::string, const Case *>> shown;
  for (const Cohort & cohort : cohorts)
  {
    const auto found = std::ranges::find_if(cohort.cases, [&](const Case & item) {
      return item.status == Status::Ok &&
             (arguments.Has("case") ? item.name == arguments.Text("case") : item.row.label == "malignant");
    });
    if (found != cohort.cases.end())
    {
      shown.emplace_back(cohort.name, &*found);
    }
  }
  if (shown.empty() && arguments.Has("case"))
  {
    throw UsageError("no case called " + Cite(arguments.Text("case")) +
                     " takes part. A case is named after its image, without the extension.");
  }
  return shown;
}

/** Returns whether every case could be measured. */
bool
ReportCohort(const Arguments & arguments, const Cohort & cohort)
{
  std::map<std::string, std::size_t> reasons;
  bool                               allWell = true;
  for (const Case & item : cohort.cases)
  {
    if (item.status == Status::Failed)
    {
      std::cerr << item.row.where << ": " << item.row.image << ": " << item.message << '\n';
      allWell = false;
    }
    else if (item.status == Status::Skipped)
    {
      ++reasons[item.message];
    }
  }
  std::string note = cohort.name + ": " + std::to_string(cohort.regionAreas.size()) + " of " +
                     std::to_string(cohort.cases.size()) + " rows take part.";
  for (const auto & [reason, count] : reasons)
  {
    note += "\n  " + std::to_string(count) + " left out: " + reason;
  }
  arguments.Note(note);
  return allWell;
}

NamedContents
RenderStudy(const std::vector<Cohort> & cohorts, const std::vector<Sheet> & sheets)
{
  NamedContents files{ { "cases.csv", FormatCsv(ListCohorts(cohorts)) } };
  Names         names;
  for (const Cohort & cohort : cohorts)
  {
    names.push_back(cohort.name);
    files["features-" + cohort.name + ".csv"] = FormatCsv(cohort.features[Enhanced]);
    files["features-" + cohort.name + ".unenhanced.csv"] = FormatCsv(cohort.features[Unenhanced]);
    files["features-" + cohort.name + ".100-pixel-blocks.csv"] = FormatCsv(cohort.features[SmallBlocks]);
  }
  for (const Sheet & sheet : sheets)
  {
    files.insert(sheet.pictures.begin(), sheet.pictures.end());
    if (!sheet.keyColumns.empty())
    {
      files[sheet.name + ".csv"] = FormatCsv(SheetTable(sheet, names));
    }
  }
  files["report.html"] = SheetsPage(sheets, names);
  return files;
}

int
RunReproduce(const Arguments & arguments)
{
  const std::filesystem::path folder = arguments.Text("output");
  StudyOptions                options;
  options.cache = folder / (std::string(BookkeepingPrefix) + "cache");
  options.reading = ParseReadOptions(arguments);
  options.workers.jobs = arguments.Jobs();
  options.paperCohort = arguments.Text("cohort") == "paper";
  options.mostPatients = arguments.Has("patients") ? arguments.Count("patients", 4, MaxTrainingRows) : 0;
  options.repeats = arguments.Count("repeats", 1, 100);

  std::vector<Cohort> cohorts =
    ChooseCohorts(arguments.operands, options, Progress(arguments, "Reading headers").Observer());
  CasesToShow(cohorts, arguments); // A wrong name is reported before the long work.
  WriteFileAtomically(options.cache / "README", "Finished work of 'microcalc reproduce'. Delete it to start afresh.\n");

  bool allWell = true;
  for (Cohort & cohort : cohorts)
  {
    MeasureCohort(cohort, options, Progress(arguments, "Measuring " + cohort.name).Observer());
    allWell = ReportCohort(arguments, cohort) && allWell;
    Examples(cohort.features[Enhanced], "malignant").RequireTwoPatientsEach();
  }
  std::vector<Trials> studies;
  studies.reserve(cohorts.size());
  for (const Cohort & cohort : cohorts)
  {
    studies.emplace_back(cohort, options, Progress(arguments, "Cross-validating " + cohort.name).Observer());
  }

  std::vector<Sheet>       sheets = PaperSheets(studies);
  const std::vector<Sheet> stages = StageSheets(CasesToShow(cohorts, arguments), options.reading);
  sheets.insert(sheets.end(), stages.begin(), stages.end());
  ReplaceResults(folder,
                 "reproduce",
                 RenderStudy(cohorts, sheets),
                 { arguments.operands.begin(), arguments.operands.end() },
                 NoteKeptFile);
  arguments.Note("Open " + (folder / "report.html").string() + ". " + ResearchNotice);
  return allWell ? ExitSuccess : ExitInputFailed;
}

const Registration reproduceRegistration(
  { "reproduce",
    "MANIFEST...",
    "Run the experiments of Alam et al. 2019 on your data sets",
    "Writes the paper's tables and figures as report.html and as CSVs, with a column for each manifest\n"
    "beside the published values. A row takes part if it has an ROI and is labelled benign or malignant.\n"
    "If it is stopped, the same command goes on from there. Leaving one out takes time in proportion to\n"
    "patients times rows, so try a large data set with --patients first.",
    "microcalc reproduce cbis-ddsm.csv mias.csv --cohort paper --patients 280 -o paper",
    Join({ { { "output,o", "DIR", "the folder to write" },
             { "cohort", "all|paper", "every lesion, or as in the paper, one biopsied MLO lesion a patient", "all" },
             { "patients", "N", "at most so many patients from each manifest, by a fixed random draw" },
             { "repeats", "N", "repeats of the ten folds, with seeds 1 to N", "10" },
             { "case", "NAME", "the case that Figures 3 to 8 show (default: each manifest's first malignant one)" } },
           ReadingOptions() }),
    RunReproduce });
} // namespace
} // namespace microcalc::cli
