#include "Outputs.h"
#include "Progress.h"
#include "options/Command.h"
#include "report/ScoreReport.h"

#include "batch/ResultsFolder.h"
#include "microcalc/Table.h"
#include "preview/ContactSheet.h"
#include "scoring/Diagnosis.h"
#include "support/Text.h"
#include "table/Vocabulary.h"

#include <iostream>
#include <set>

namespace microcalc::cli
{
namespace
{
void
PublishScoreReport(const Arguments & arguments, ScoreReport & report)
{
  if (report.lines.empty())
  {
    throw Error("there is nothing to score.\n" + JoinWords(report.caveats, "\n"));
  }
  report.summary["caveats"] = report.caveats;
  report.files["summary.json"] = report.summary.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
  std::vector<std::string> names;
  std::transform(
    report.files.begin(), report.files.end(), std::back_inserter(names), [](auto & it) { return it.first; });

  const std::filesystem::path folder = arguments.Text("output");
  ReplaceResults(
    folder, "score", report.files, { arguments.Has("truth") ? arguments.Text("truth") : "" }, NoteKeptFile);
  std::cout << JoinWords(report.lines, "\n") << std::endl;
  for (const std::string & caveat : report.caveats)
  {
    std::cerr << caveat << '\n';
  }
  arguments.Note("Wrote " + JoinWords(names) + " in " + folder.string() + ".\n" + ResearchNotice);
}

void
ScoreAgainstOutcomes(const Arguments & arguments, ScoreReport & report)
{
  const LabelledBreasts breasts = ReadLabelledBreasts(arguments.operands.front());
  const Indices &       patients = breasts.outcomes.groups;
  if (patients.empty() && breasts.unscored == 0)
  {
    throw UsageError(
      "no breast of these results has a label. Give --truth a manifest, or run analyze again with --outcomes");
  }
  NotePatients(std::set(patients.begin(), patients.end()).size(), report);
  report.summary["breasts_without_label"] = breasts.unlabelled;
  report.summary["breasts_without_score"] = breasts.unscored;
  if (breasts.unlabelled + breasts.unscored != 0)
  {
    report.caveats.push_back("Left out: " + Counted(breasts.unlabelled, "breast") + " with no label, and " +
                             std::to_string(breasts.unscored) + " with no score.");
  }
  NoteEmptyRegions(breasts.emptyRegions, report);
  if (breasts.withFailedView != 0)
  {
    report.caveats.push_back(
      "Ranked by their other views, since one failed: " + Counted(breasts.withFailedView, "breast") + ".");
  }
  if (arguments.Has("truth"))
  {
    report.caveats.emplace_back("The labels are those in breasts.csv, since results hold no IDs to join a sheet by. "
                                "If it has changed, run analyze --outcomes again.");
  }
  ReportRoc({ { "breast", breasts.outcomes } }, report);
}

bool
ListsBreasts(const std::string & path)
{
  const Table table = ReadTable(path, KnownColumnNames());
  return !FindColumn(table, Column::Image) && FindColumn(table, Column::Side) && FindColumn(table, Column::Label);
}

void
ScoreAgainstManifest(const Arguments & arguments, ScoreReport & report)
{
  const double   confidence = arguments.Number("min-confidence", 0, 1);
  const unsigned tiles = arguments.Count("tiles", 0, 600);
  const auto     truth = ReadTruth(arguments.Text("truth"));
  const auto     cases = ReadSavedRun(arguments.operands.front());
  const auto     images = MatchTruth(cases, truth);
  NoteCoverage(cases, images, report);
  std::vector<Mark> marks;
  if (std::any_of(cases.begin(), cases.end(), [](const SavedCase & item) { return item.marked; }))
  {
    report.caveats.emplace_back(
      "No FROC: marked findings lie on their lesions by construction. Run analyze with --search.");
    ReportDice(arguments.operands.front(), images, report);
  }
  else if (const Froc froc(images); froc.ImageCount() == 0)
  {
    report.caveats.emplace_back("No FROC: it needs normal images, or lesions with an `roi`.");
  }
  else
  {
    const auto unlocated = std::count_if(images.begin(), images.end(), [](const ImageWithTruth & image) {
      return IsOneOf(image.Label(), { "benign", "malignant" }) &&
             std::none_of(image.truth.begin(), image.truth.end(), IsLocated);
    });
    if (unlocated != 0)
    {
      report.caveats.push_back(
        "Not in the FROC, since the truth gives no roi: " + Counted(unlocated, "benign or malignant image") + ".");
    }
    marks = froc.Marks();
    ReportFroc(froc, confidence, report);
    if (tiles > 0)
    {
      Progress progress(arguments, "Drawing the contact sheet");
      report.files["contact-sheet.png"] = DrawContactSheet(froc, confidence, tiles, progress.Observer()).Png();
    }
  }
  ReportRoc({ { "finding", OutcomesByFinding(images, marks) }, { "breast", OutcomesByBreast(images) } }, report);
}

int
RunScore(const Arguments & arguments)
{
  ScoreReport report;
  report.summary = { { "format_version", 1 }, { "tool_version", MICROCALC_VERSION }, { "notice", ResearchNotice } };
  if (arguments.Has("truth") && !ListsBreasts(arguments.Text("truth")))
  {
    ScoreAgainstManifest(arguments, report);
  }
  else
  {
    ScoreAgainstOutcomes(arguments, report);
  }
  PublishScoreReport(arguments, report);
  return ExitSuccess;
}

const Registration scoreCommand(
  { "score",
    "RESULTS",
    "Evaluate the results of `analyze` against ground truth",
    "A search gets FROC and a contact sheet of misses and false positives, marked findings get Dice,\n"
    "and both get ROC by finding and by breast. Intervals are 95%, from a bootstrap over patients.\n"
    "Without --truth, the breasts that `analyze --outcomes` labelled get ROC.",
    "microcalc analyze truth.csv --search --min-confidence 0 -o results\n"
    "  microcalc score results --truth truth.csv -o scores",
    { { "output,o", "DIR", "folder for the tables and pictures" },
      { "truth", "MANIFEST", "a row for each lesion, with its roi and label, and one for each normal image" },
      { "min-confidence",
        "P",
        "the operating point of the summary and the contact sheet",
        FormatNumber(DefaultMinConfidence) },
      { "tiles", "N", "how many misses, and as many false positives, the sheet shows; 0 draws none", "36" } },
    RunScore });
} // namespace
} // namespace microcalc::cli
