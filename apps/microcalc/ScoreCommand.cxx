#include "Outputs.h"
#include "Progress.h"
#include "options/Command.h"
#include "options/ReadingOptions.h"
#include "report/ScoreReport.h"

#include "batch/ResultsFolder.h"
#include "microcalc/Table.h"
#include "preview/ContactSheet.h"
#include "scoring/Detections.h"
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
    folder,
    "score",
    report.files,
    { arguments.TextOrEmpty("truth"), arguments.TextOrEmpty("detections"), arguments.TextOrEmpty("against") },
    NoteKeptFile);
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
  const std::string     column = arguments.TextOrEmpty("by");
  const LabelledBreasts breasts = ReadLabelledBreasts(arguments.operands.front(), column);
  const Indices         patients = OutcomesOf(breasts.units).groups;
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
  const ScoredRun run{ {}, {}, {}, { { "breast", breasts.units } } };
  ReportRoc(run, report);
  if (arguments.Has("by"))
  {
    ReportSubgroups(run, column, 0, report);
  }
  if (arguments.Has("against"))
  {
    ReportComparison(
      run, { {}, {}, {}, { { "breast", ReadLabelledBreasts(arguments.Text("against"), "").units } } }, report);
  }
}

bool
ListsBreasts(const std::string & path)
{
  const Table table = ReadTable(path, KnownColumnNames());
  return !FindColumn(table, Column::Image) && FindColumn(table, Column::Side) && FindColumn(table, Column::Label);
}

bool
HasMarkedCases(const ScoredRun & run)
{
  return std::ranges::any_of(run.cases, [](const SavedCase & item) { return item.marked; });
}

ScoredRun
ReadRun(const Arguments &                arguments,
        const std::string &              path,
        bool                             isDetections,
        const std::vector<ManifestRow> & truth)
{
  ScoredRun run;
  run.cases =
    isDetections ? ReadDetections(path, truth, ParseReadOptions(arguments), arguments.Jobs()) : ReadSavedRun(path);
  run.images = MatchTruth(run.cases, truth);
  return run;
}

void
Evaluate(ScoredRun & run, HitRule rule, const std::string & column)
{
  run.froc.reset();
  if (!HasMarkedCases(run) && run.froc.emplace(run.images, rule).ImageCount() == 0)
  {
    run.froc.reset();
  }
  run.units = { { "finding", ScoresByFinding(run.images, run.froc ? run.froc->Marks() : std::vector<Mark>(), column) },
                { "breast", ScoresByBreast(run.images, column) } };
}

void
ReportSearch(const Arguments & arguments, const ScoredRun & run, double confidence, ScoreReport & report)
{
  const auto unlocated = std::ranges::count_if(run.images, [](const ImageWithTruth & image) {
    return IsOneOf(image.Label(), { "benign", "malignant" }) && std::ranges::none_of(image.truth, IsLocated);
  });
  if (unlocated != 0)
  {
    report.caveats.push_back(
      "Not in the FROC, since the truth gives no roi: " + Counted(unlocated, "benign or malignant image") + ".");
  }
  ReportFroc(*run.froc, confidence, report);
  if (const FrocPoint last = run.froc->Curve().back();
      !arguments.Has("detections") && last.confidence >= DefaultMinConfidence && last.falsePerImage < FrocRates.back())
  {
    report.caveats.emplace_back(
      "The curve has only the clusters that were reported. For all of it, analyze with --min-confidence 0.");
  }
  if (const unsigned tiles = arguments.Count("tiles", 0, 600); tiles > 0)
  {
    Progress progress(arguments, "Drawing the contact sheet");
    report.files["contact-sheet.png"] = DrawContactSheet(*run.froc, confidence, tiles, progress.Observer()).Png();
  }
}

/** Both keep only the images that the other has too. */
void
CompareRuns(ScoredRun run, ScoredRun other, HitRule rule, ScoreReport & report)
{
  std::size_t unshared = 0;
  for (std::size_t index = 0; index < run.images.size(); ++index)
  {
    ImageWithTruth & ours = run.images[index];
    ImageWithTruth & theirs = other.images[index];
    theirs.patient = ours.patient;
    if (ours.cases.empty() != theirs.cases.empty())
    {
      ours.cases = theirs.cases = {};
      ++unshared;
    }
  }
  if (unshared != 0)
  {
    report.caveats.push_back("Not compared, since only one run has them: " + Counted(unshared, "image") + ".");
  }
  Evaluate(run, rule, "");
  Evaluate(other, rule, "");
  ReportComparison(run, other, report);
}

void
ScoreAgainstManifest(const Arguments & arguments, ScoreReport & report)
{
  const bool   isDetections = arguments.Has("detections");
  const bool   isAgainstDetections = std::filesystem::is_regular_file(arguments.TextOrEmpty("against"));
  const bool   byCentre = isDetections || isAgainstDetections || arguments.Text("rule") == "centre";
  const double confidence = arguments.Number("min-confidence", isDetections ? -1e300 : 0, isDetections ? 1e300 : 1);
  if (byCentre && arguments.TextOrEmpty("rule") == "calcifications")
  {
    throw UsageError("detections list no calcifications, so they take --rule centre");
  }
  const HitRule     rule = byCentre ? HitRule::Centre : HitRule::Calcifications;
  const std::string column = arguments.TextOrEmpty("by");
  const auto        truth = ReadTruth(arguments.Text("truth"));
  ScoredRun         run =
    ReadRun(arguments, isDetections ? arguments.Text("detections") : arguments.operands.front(), isDetections, truth);
  report.summary["rule"] = byCentre ? "centre" : "calcifications";
  NoteCoverage(run.cases, run.images, report);
  Evaluate(run, rule, column);
  if (HasMarkedCases(run))
  {
    report.caveats.emplace_back(
      "No FROC: marked findings lie on their lesions by construction. Run analyze with --search.");
    ReportDice(arguments.operands.front(), run.images, report);
  }
  else if (!run.froc)
  {
    report.caveats.emplace_back("No FROC: it needs normal images, or lesions with an `roi`.");
  }
  else
  {
    ReportSearch(arguments, run, confidence, report);
  }
  ReportRoc(run, report);
  if (arguments.Has("by"))
  {
    ReportSubgroups(run, column, confidence, report);
  }
  if (arguments.Has("against"))
  {
    CompareRuns(
      std::move(run), ReadRun(arguments, arguments.Text("against"), isAgainstDetections, truth), rule, report);
  }
}

int
RunScore(const Arguments & arguments)
{
  if (arguments.Has("detections") == !arguments.operands.empty())
  {
    throw UsageError("expected either RESULTS or --detections FILE");
  }
  if (arguments.Has("detections") && (!arguments.Has("truth") || ListsBreasts(arguments.Text("truth"))))
  {
    throw UsageError("--detections needs --truth, a manifest with a row for each image");
  }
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
    "[RESULTS]",
    "Evaluate the results of `analyze`, or another tool's detections, against ground truth",
    "A search gets FROC and a contact sheet of misses and false positives, marked findings get Dice,\n"
    "and both get ROC by finding and by breast. Intervals are 95%, from a bootstrap over patients.\n"
    "Without --truth, the breasts that `analyze --outcomes` labelled get ROC.",
    "microcalc analyze truth.csv --search --min-confidence 0 -o results\n"
    "  microcalc score results --truth truth.csv -o scores",
    { { "output,o", "DIR", "folder for the tables and pictures" },
      { "truth", "MANIFEST", "a row for each lesion, with its roi and label, and one for each normal image" },
      { "detections", "FILE", "in place of RESULTS: a CSV of image, score, and x, y or x_min, y_min, x_max, y_max" },
      { "rule",
        "calcifications|centre",
        "what of a cluster must be in a lesion to find it; detections take centre",
        "calcifications" },
      { "by", "COLUMN", "also give the figures for each value of a column of the truth or of cases.csv" },
      { "against", "RESULTS", "compare with another run's folder, or a file of detections, on the same cases" },
      { "spacing", "MM[,MM]", "with detections, the pixel size of images that state none" },
      { "min-confidence",
        "P",
        "the operating point of the summary and the contact sheet",
        FormatNumber(DefaultMinConfidence) },
      { "tiles", "N", "how many misses, and as many false positives, the sheet shows; 0 draws none", "36" } },
    RunScore });
} // namespace
} // namespace microcalc::cli
