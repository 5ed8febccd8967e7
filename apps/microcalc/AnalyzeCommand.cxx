#include "AnalyzeOutputs.h"
#include "Batch.h"
#include "KeyFile.h"
#include "Outputs.h"
#include "Progress.h"
#include "options/AnalysisArguments.h"

#include "batch/Numbering.h"
#include "batch/ResultsFolder.h"
#include "support/Paths.h"
#include "support/Pattern.h"
#include "support/Text.h"
#include "results/Views.h"

#include <iostream>

namespace microcalc::cli
{
namespace
{
namespace fs = std::filesystem;

std::optional<Shard>
ParseShard(const Arguments & arguments)
{
  if (!arguments.Has("shard"))
  {
    return std::nullopt;
  }
  const std::string text = arguments.Text("shard").substr(0, 20);
  const auto        parts = Pattern(R"(([1-9]\d{0,5})/(\d{1,6}))").Match(text);
  if (parts.empty() || std::stoi(parts[1]) > std::stoi(parts[2]))
  {
    throw UsageError("--shard takes I/N with I from 1 to N, such as 2/8, not " + Cite(text));
  }
  return Shard{ unsigned(std::stoi(parts[1])), unsigned(std::stoi(parts[2])) };
}

/** Returns whether all its rows are sound. Before the work, so that they can be mended while it runs. */
bool
ReportSheetFaults(const Arguments & arguments, const std::vector<OutcomeRow> & sheet)
{
  bool sound = true;
  for (const OutcomeRow & row : sheet)
  {
    if (!row.fault.empty())
    {
      std::cerr << "Failed: " << arguments.Text("outcomes") << ", line " << row.line << ": " << row.fault << '\n';
      sound = false;
    }
  }
  return sound;
}

void
ProtectEarlierResults(const fs::path & folder, const std::vector<std::string> & inputs)
{
  const fs::path output = Identity(folder);
  for (const std::string & input : inputs)
  {
    if (const fs::path file = Identity(input); file.parent_path().parent_path() == output && IsCaseOutput(file))
    {
      throw Error(folder.string() + ": this run might replace its own input, " + input + ". Choose another folder.");
    }
  }
}

std::size_t
CountFinished(const std::vector<Case> & cases)
{
  return std::ranges::count_if(cases, [](const Case & item) { return item.summary != nullptr; });
}

CaseWork
ReuseCases(const Arguments & arguments, const BatchOptions & options)
{
  const CaseStore store(arguments.Text("output"), options, WantedOutputs(arguments, options).FilesOfCase());
  return [store](const Case & item, unsigned) { return store.Reusable(item); };
}

CaseWork
MakeCases(const Arguments & arguments, const BatchOptions & options)
{
  if (!options.analysis.model)
  {
    EmbeddedModel(); // Unpacked once, and not in every fork.
  }
  const WantedOutputs wanted(arguments, options);
  const CaseStore     store(arguments.Text("output"), options, wanted.FilesOfCase());
  return [=](const Case & item, unsigned threads) {
    return store.Make(
      item,
      [&](const fs::path & folder, const CaseStore::Names & files) {
        return wanted.MakeCaseFiles(item, options, threads, folder, files);
      },
      NoteKeptFile);
  };
}

const CaseJobMaker reuseCases("reuse", ReuseCases);
const CaseJobMaker makeCases("analyze", MakeCases);

/** Does what is left of the cases. */
void
FinishCases(const Arguments &    arguments,
            std::vector<Case> &  cases,
            const BatchOptions & options,
            const CaseStore &    store)
{
  if (!store.IsEmpty())
  {
    Progress progress(arguments, "Checking earlier results");
    RunCases(cases,
             options.workers,
             reuseCases(arguments, options),
             [&](const Case &, const std::string &, double share) { progress.Update(share); });
  }
  if (const std::size_t reused = CountFinished(cases); reused > 0)
  {
    arguments.Note("Reusing " + Counted(reused, "finished case") + ".");
  }
  RunBatch(arguments, cases, options, makeCases(arguments, options), [](const Case &, const std::string &) {});
  for (const Case & item : cases)
  {
    if (!item.summary)
    {
      store.RemoveTemporary(item);
    }
  }
}

void
ReportMissingDicom(const std::vector<Case> & cases, const WantedOutputs & wanted)
{
  std::vector<std::string> withoutUids;
  std::vector<std::string> withInvalidUids;
  for (const Case & item : cases)
  {
    if (item.summary && item.dicomStudy.empty())
    {
      (item.referable ? withInvalidUids : withoutUids).push_back(item.row.image);
    }
  }
  if (!withoutUids.empty() && wanted.HasDicom())
  {
    std::cerr << "  No DICOM output for " << Counted(withoutUids.size(), "case")
              << ": it must refer to a DICOM image that has its UIDs. " << ListBriefly(withoutUids) << '\n';
  }
  if (!withInvalidUids.empty() && wanted.Has("sr"))
  {
    std::cerr << "  No CAD SR for " << Counted(withInvalidUids.size(), "case")
              << ": readers refuse a report that refers to an invalid UID. Give the images valid ones, as 'dcmodify "
                 "--gen-inst-uid' and its like do. "
              << ListBriefly(withInvalidUids) << '\n';
  }
}

void
NoteWhatToOpen(const Arguments & arguments, const std::vector<Case> & cases, const WantedOutputs & wanted)
{
  const fs::path            folder = arguments.Text("output");
  std::vector<const Case *> ranked;
  for (const Case & item : cases)
  {
    if (item.summary && !item.summary->findings.empty())
    {
      ranked.push_back(&item);
    }
  }
  const Studies studies(cases);
  const auto    rank = [&](const Case * item) {
    return std::pair(studies.Of(*item).suspicion, item->summary->findings.front().confidence);
  };
  std::ranges::stable_sort(ranked, [&](const Case * a, const Case * b) { return rank(a) > rank(b); });
  ranked.resize(std::min<std::size_t>(ranked.size(), 5));
  if (!ranked.empty())
  {
    arguments.Note(ranked.front()->summary->suspicion ? "Most suspicious first:" : "Most confident first:");
  }
  for (const Case * item : ranked)
  {
    const CaseSummary & summary = *item->summary;
    const auto          malignancy = summary.Malignancy();
    arguments.Note("  " + (wanted.Has("preview") ? (folder / item->name / "preview.png").string() : item->name) + ": " +
                   Counted(summary.findings.size(), "finding") +
                   (malignancy ? ", malignancy " + FormatFixed(*malignancy, 2) : "") +
                   (summary.suspicion ? ", suspicion " + FormatFixed(studies.Of(*item).suspicion.value_or(0), 2) : ""));
  }
  if (wanted.Has("report"))
  {
    arguments.Note("Open " + (folder / "report.html").string() + " in a browser to see each study and its findings.");
  }
  arguments.Note(wanted.Has("tables") ? "Open " + (folder / "cases.csv").string() + " for every case, and " +
                                          (folder / "clusters.csv").string() + " for every finding."
                                      : "Each case has a folder in " + folder.string() + ".");
  arguments.Note(ResearchNotice);
}

int
RunAnalyze(const Arguments & arguments)
{
  const fs::path      folder = arguments.Text("output");
  const auto          shard = ParseShard(arguments);
  const BatchOptions  options = ParseBatchOptions(arguments);
  const WantedOutputs wanted(arguments, options);
  const auto          sheet =
    arguments.Has("outcomes") ? ReadOutcomeSheet(arguments.Text("outcomes")) : std::vector<OutcomeRow>();

  const bool writesKey = arguments.Has("key") && !shard;
  if (writesKey)
  {
    CheckKeyFile(arguments.Text("key"), folder, wanted.FilesOfRun({}));
  }

  Table                      key;
  std::optional<OutcomeJoin> join;
  const EarlierCases         earlier = ReadEarlierCases(folder);
  std::vector<Case>          cases =
    PlanBatch(arguments, options, earlier, [&](std::vector<Case> & settled, const auto & headers) {
      join = sheet.empty() || shard ? std::nullopt : std::optional(JoinOutcomes(sheet, settled, headers));
      key = writesKey ? KeyTable(settled, headers) : Table();
    });
  const bool sheetIsSound = shard || ReportSheetFaults(arguments, sheet);
  ProtectEarlierResults(folder, NamedFiles(arguments.operands, cases));
  const bool otherArchive =
    std::ranges::any_of(earlier, [](const auto & known) { return known.second.isFinished; }) &&
    std::ranges::none_of(cases, [&](const Case & item) { return item.isKnown && earlier.at(item.name).isFinished; });
  if (shard)
  {
    KeepShard(cases, *shard);
  }

  std::vector<fs::path> tablesRead(arguments.operands.begin(), arguments.operands.end());
  tablesRead.emplace_back(sheet.empty() ? "" : arguments.Text("outcomes"));
  ResultsFolder held(folder,
                     "analyze",
                     shard ? std::vector<std::string>() : wanted.FilesOfRun(cases),
                     tablesRead,
                     NoteKeptFile,
                     shard.has_value(),
                     otherArchive ? ResultsFolder::Earlier::Keep : ResultsFolder::Earlier::Replace);
  if (writesKey)
  {
    WriteKeyFile(arguments.Text("key"), key);
    arguments.Note("Wrote " + arguments.Text("key") + ", which has patient details. Do not share it with the results.");
  }
  const CaseStore store(folder, options, wanted.FilesOfCase());
  FinishCases(arguments, cases, options, store);
  if (!shard)
  {
    WriteNumbers(folder, cases, earlier);
    wanted.WriteRun(held,
                    { cases, [&](const Case & item) { return store.Load(item); }, wanted.Has("review") },
                    join ? &*join : nullptr);
  }

  const int status = ReportBatch(arguments, cases, options);
  ReportMissingDicom(cases, wanted);
  if (shard)
  {
    arguments.Note("When all shards have ended, the same command without --shard writes the tables.");
    return status;
  }
  if (const std::size_t kept = store.Count(), finished = CountFinished(cases); kept > finished)
  {
    arguments.Note("  Kept, and not in the tables: the earlier results of " + Counted(kept - finished, "other case") +
                   ".");
  }
  if (join)
  {
    arguments.Note("Outcomes label " + Counted(join->labelledBreasts, "breast") + ". " +
                   (folder / "unmatched.csv").string() + " lists " + Counted(join->unusedRows.size(), "row") +
                   " with no breast, and " + Counted(join->unlabelledBreasts.size(), "breast") + " with no row.");
  }
  if (CountFinished(cases) == 0)
  {
    const auto   failed = std::ranges::find_if(cases, [](const Case & item) { return item.status == Status::Failed; });
    const Case & first = failed != cases.end() ? *failed : cases.front();
    throw Error("nothing could be analyzed. " + first.row.image + ": " + first.message);
  }
  NoteWhatToOpen(arguments, cases, wanted);
  return sheetIsSound ? status : ExitInputFailed;
}

const Registration analyzeCommand(
  { "analyze",
    "INPUT...",
    "Find calcification clusters, describe them and score them",
    "INPUT is an image, a folder (searched recursively) or a manifest: a CSV with an `image` column.\n"
    "An image with no ROI is searched; one with an ROI gets exactly one finding. The same command\n"
    "goes on where a run stopped, and redoes what has changed. Files of yours in DIR are left alone.",
    "microcalc analyze dicom-folder -o results",
    Join({ { { "output,o", "DIR", "folder for the results" },
             WriteOption(),
             { "outcomes",
               "FILE",
               "label the breasts from a CSV with patient_id or accession, side, label and optionally date" },
             { "key", "FILE", "write a CSV that gives the patient ID, accession number, date and UIDs of each case" },
             { "shard", "I/N", "do the I-th of N parts, and leave the tables to a last run without --shard" },
             ModelOption() },
           BatchCommandOptions() }),
    RunAnalyze });
} // namespace
} // namespace microcalc::cli
