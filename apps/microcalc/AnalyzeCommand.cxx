#include "Batch.h"

#include "batch/ResultJson.h"
#include "batch/ResultTables.h"
#include "batch/ResultsFolder.h"
#include "batch/SegmentFile.h"
#include "io/AtomicFile.h"
#include "io/Text.h"
#include "microcalc/Model.h"
#include "preview/AnalysisPreview.h"
#include "table/Text.h"

#include <set>

namespace microcalc::cli
{
namespace
{
namespace fs = std::filesystem;

struct FinishedCase
{
  const Case &            item;
  const Mammogram &       mammogram;
  const CaseResult &      result;
  const AnalysisOptions & options;
};

/** A file in each case's folder. The word is the one that --write takes. */
struct CaseOutput
{
  const char * word;
  const char * file;
  void (*write)(const fs::path &, const FinishedCase &);
};

struct RunOutput
{
  const char * word;
  const char * file;
  Table (*make)(const std::vector<Case> &);
};

void
WriteCasePreview(const fs::path & path, const FinishedCase & done)
{
  DrawAnalysis(done.mammogram, done.result.analysis, done.item.name).Save(path);
}

void
WriteCaseMask(const fs::path & path, const FinishedCase & done)
{
  WriteSegmentFile(path, done.mammogram, done.result.analysis);
}

void
WriteCaseJson(const fs::path & path, const FinishedCase & done)
{
  WriteFileAtomically(path, FormatResultJson(ResultToJson(done.item, done.result, done.options)));
}

// In the order of writing: result.json means that a case is complete, and cases.csv that a run is.
constexpr CaseOutput CaseOutputs[] = { { "preview", "preview.png", WriteCasePreview },
                                       { "mask", "calcifications.seg.nrrd", WriteCaseMask },
                                       { "json", ResultJsonName, WriteCaseJson } };
constexpr RunOutput  RunOutputs[] = { { "tables", "calcifications.csv", CalcificationsTable },
                                      { "tables", "clusters.csv", ClustersTable },
                                      { "tables", "breasts.csv", BreastsTable },
                                      { "tables", "cases.csv", CasesTable } };

const std::vector<std::string> WriteWords{ "tables", "json", "preview", "mask" };

std::set<std::string>
ParseWriteList(const Arguments & arguments)
{
  std::set<std::string> wanted;
  for (const std::string & word : arguments.List("write"))
  {
    if (word == "all")
    {
      wanted.insert(WriteWords.begin(), WriteWords.end());
    }
    else if (std::find(WriteWords.begin(), WriteWords.end(), word) != WriteWords.end())
    {
      wanted.insert(word);
    }
    else
    {
      throw UsageError("--write takes all, or some of " + JoinWords(WriteWords, ",") + ", not " + Cite(word));
    }
  }
  if (wanted.empty())
  {
    throw UsageError("--write names nothing to write");
  }
  return wanted;
}

BatchOptions
ParseWithModel(const Arguments & arguments)
{
  if (!arguments.Has("model"))
  {
    return ParseBatchOptions(arguments);
  }
  const auto           model = std::make_shared<const Model>(Model::Load(arguments.Text("model")));
  SegmentationSettings defaults;
  try
  {
    defaults = SettingsOf(*model);
  }
  catch (const Error & error)
  {
    throw Error(arguments.Text("model") + ": " + error.what());
  }
  BatchOptions options = ParseBatchOptions(arguments, defaults);
  options.analysis.model = model;
  return options;
}

std::vector<std::string>
FilesOfCase(const Case & item, const std::set<std::string> & wanted)
{
  std::vector<std::string> files;
  for (const CaseOutput & output : CaseOutputs)
  {
    if (wanted.count(output.word) != 0)
    {
      files.push_back(item.name + "/" + output.file);
    }
  }
  return files;
}

std::vector<std::string>
FilesOfRun(const std::vector<Case> & cases, const std::set<std::string> & wanted)
{
  std::vector<std::string> files;
  for (const RunOutput & output : RunOutputs)
  {
    if (wanted.count(output.word) != 0)
    {
      files.emplace_back(output.file);
    }
  }
  for (const Case & item : cases)
  {
    if (item.status == Status::Ok)
    {
      const auto own = FilesOfCase(item, wanted);
      files.insert(files.end(), own.begin(), own.end());
    }
  }
  return files;
}

void
NoteWhatToOpen(const Arguments & arguments, const std::vector<Case> & cases, const std::set<std::string> & wanted)
{
  const fs::path folder = arguments.Text("output");
  std::multimap<std::pair<std::optional<double>, double>, std::string, std::greater<>> lines;
  for (const Case & item : cases)
  {
    if (item.result && !item.result->analysis.findings.empty())
    {
      const Analysis & analysis = item.result->analysis;
      const auto       malignancy = HighestMalignancy(analysis);
      lines.emplace(std::pair(analysis.suspicion, analysis.findings.front().confidence),
                    "  " + (wanted.count("preview") != 0 ? (folder / item.name / "preview.png").string() : item.name) +
                      ": " + text::Counted(analysis.findings.size(), "finding") +
                      (malignancy ? ", malignancy " + FormatFixed(*malignancy, 2) : "") +
                      (analysis.suspicion ? ", suspicion " + FormatFixed(*analysis.suspicion, 2) : ""));
    }
  }
  if (!lines.empty())
  {
    arguments.Note(lines.begin()->first.first ? "Most suspicious first:" : "Most confident first:");
    std::for_each_n(
      lines.begin(), std::min<std::size_t>(lines.size(), 5), [&](auto & it) { arguments.Note(it.second); });
  }
  arguments.Note(wanted.count("tables") != 0 ? "Open " + (folder / "cases.csv").string() + " for every case, and " +
                                                 (folder / "clusters.csv").string() + " for every finding."
                                             : "Each case has a folder in " + folder.string() + ".");
  arguments.Note(ResearchNotice);
}

int
RunAnalyze(const Arguments & arguments)
{
  const fs::path folder = arguments.Text("output");
  const auto     wanted = ParseWriteList(arguments);
  BatchOptions   options = ParseWithModel(arguments);
  options.patches = wanted.count("json") != 0;
  std::vector<Case> cases = PlanBatch(arguments, options);

  const ResultsFolder results(folder, "analyze", FilesOfRun(cases, wanted), InputFiles(arguments.operands, cases));
  const auto          keep = [&](const Case & item, const Mammogram & mammogram, const CaseResult & result) {
    for (const CaseOutput & output : CaseOutputs)
    {
      if (wanted.count(output.word) != 0)
      {
        output.write(folder / item.name / output.file, { item, mammogram, result, options.analysis });
      }
    }
  };
  RunBatch(arguments, cases, options, keep, [&](const Case & item) { results.Discard(FilesOfCase(item, wanted)); });
  for (const RunOutput & output : RunOutputs)
  {
    if (wanted.count(output.word) != 0)
    {
      WriteTable(folder / output.file, output.make(cases));
    }
  }
  const int status = ReportBatch(arguments, cases, options);
  NoteWhatToOpen(arguments, cases, wanted);
  return status;
}

const Registration analyzeCommand(
  { "analyze",
    "INPUT...",
    "Find calcification clusters, describe them and score them",
    "INPUT is an image, a folder (searched recursively) or a manifest: a CSV with an `image` column.\n"
    "An image with no ROI is searched; one with an ROI gets exactly one finding. A rerun replaces\n"
    "the earlier results in DIR, and touches nothing else there.",
    "microcalc analyze dicom-folder -o results",
    Join({ { { "output,o", "DIR", "folder for the results" },
             { "write",
               "LIST",
               "what to write: all, or some of " + JoinWords(WriteWords, ","),
               JoinWords(WriteWords, ",") },
             { "model", "FILE", "score with a model from `train`; its segmentation settings become the defaults" } },
           BatchCommandOptions() }),
    RunAnalyze });
} // namespace
} // namespace microcalc::cli
