#include "Batch.h"
#include "FeatureTables.h"
#include "Outputs.h"

#include "results/ResultJson.h"
#include "batch/ResultSpool.h"
#include "results/ResultTables.h"
#include "learning/Examples.h"
#include "support/System.h"
#include "support/Text.h"
#include "table/Vocabulary.h"

#include <utility>

namespace microcalc::cli
{
namespace
{
/** Before the work, which may take hours. */
void
CheckFeaturesOutput(const std::filesystem::path & table, const std::vector<std::string> & inputs)
{
  namespace fs = std::filesystem;
  std::error_code ignored;
  ProtectInputs(table, inputs);
  ProtectOtherTables(table, { "case", "cluster", "measurement", "spacing_x_mm", "label" }, "features");
  const fs::path folder = fs::absolute(table).parent_path();
  fs::create_directories(folder, ignored);
  if (fs::is_directory(table, ignored) || !MayWrite(fs::exists(table, ignored) ? table : folder / ""))
  {
    throw Error(table.string() + ": cannot be written. Name a .csv or .arff file in a folder that you may write to.");
  }
}

CaseWork
MeasureOnly(const Arguments &, const BatchOptions & given)
{
  BatchOptions options = given;
  options.analysis.score = false;
  return [options](const Case & item, unsigned threads) {
    CaseResult result = AnalyzeCase(item, item.row.Read(options.reading), options, threads);
    for (Finding & finding : result.analysis.findings)
    {
      finding.calcifications.clear();
    }
    return FormatResult(item, result, options.analysis);
  };
}

const CaseJobMaker measureOnly("features", MeasureOnly);

/** Gives the table's rows to `use`. Returns the exit status. */
int
MeasureCases(const Arguments &                              arguments,
             const BatchOptions &                           options,
             std::vector<Case> &                            cases,
             const std::function<void(const RowSource &)> & use)
{
  ResultSpool results;
  RunBatch(
    arguments, cases, options, measureOnly(arguments, options), [&](const Case & item, const std::string & text) {
      results.Put(item, text);
    });

  const int status = ReportBatch(arguments, cases, options);
  if (std::ranges::none_of(cases, [](const Case & item) { return item.summary != nullptr; }))
  {
    throw Error("no image could be analyzed, so " + arguments.Text("output") + " was not written.");
  }
  const bool        labelTop = arguments.Text("label-from") == "top";
  const FeatureSet  set = arguments.Text("set") == "paper" ? FeatureSet::Paper : FeatureSet::Full;
  const FinishedRun run{ cases, [&](const Case & item) { return results.Load(item); } };
  use([&](const RowSink & add) { FeaturesTable(run, options.analysis.segmentation, set, labelTop, add); });
  return status;
}

int
RunFeatures(const Arguments & arguments)
{
  const std::string & path = arguments.Text("output");
  const BatchOptions  options = ParseBatchOptions(arguments);
  std::vector<Case>   cases = PlanBatch(arguments, options);
  CheckFeaturesOutput(path, NamedFiles(arguments.operands, cases));
  const int status = MeasureCases(arguments, options, cases, [&](const RowSource & rows) { WriteRows(path, rows); });

  std::size_t rows = 0;
  for (const Case & item : cases)
  {
    rows += item.summary ? item.summary->findings.size() : 0;
  }
  const FeatureSet set = arguments.Text("set") == "paper" ? FeatureSet::Paper : FeatureSet::Full;
  arguments.Note("Wrote " + path + ": " + Counted(rows, "row") + " of " + Counted(FeatureNames(set).size(), "feature") +
                 ".");
  const auto losesLabel = [](const Case & item) {
    return item.summary && !item.summary->findings.empty() && !item.IsMarked() && !item.row.label.empty();
  };
  if (arguments.Text("label-from") != "top" && std::ranges::any_of(cases, losesLabel))
  {
    arguments.Note("A search's findings have no label, since an image's is not true of every cluster in it. "
                   "--label-from top gives it to the most confident one.");
  }
  return status;
}

const Registration featuresCommand(
  { "features",
    "INPUT...",
    "Write a row of features for each finding",
    "INPUT is an image, a folder or a manifest, as for `analyze`. A manifest's `mask` column gives\n"
    "calcifications that were segmented elsewhere. The table is ready for `evaluate` and `train`.",
    "microcalc features manifest.csv -o features.csv",
    Join(
      { { { "output,o", "TABLE", "a .csv or .arff file" },
          { "set", "paper|full", "the paper's 51 features, or ours as well", "full" },
          { "label-from", "top|none", "after a search, give an image's label to its most confident cluster", "none" } },
        BatchCommandOptions() }),
    RunFeatures });
} // namespace

Table
ReadOrMeasureFeatures(const Arguments & arguments, const std::string & path)
{
  Table      table = ReadFeatureTable(path);
  const auto names = FeatureNames();
  if (!table.Find("decision") || !FindColumn(table, Column::Image) ||
      std::ranges::any_of(names, [&](const std::string & name) { return table.Find(name).has_value(); }))
  {
    return table;
  }
  Arguments call = Parse(Commands().at("features"), { "-o", arguments.Text("output"), "--", path });
  for (const char * name : { "jobs", "quiet", "model" })
  {
    if (arguments.Has(name))
    {
      call.given[name] = arguments.Text(name);
    }
  }
  const BatchOptions options = ParseBatchOptions(call);
  std::vector<Case>  cases = PlanBatch(call, options);
  if (MeasureCases(call, options, cases, [&](const RowSource & rows) { table = CollectRows(rows); }) != ExitSuccess)
  {
    throw Error(path + ": some of its rows could not be measured. Correct or remove them.");
  }
  table.source = path;
  return table;
}
} // namespace microcalc::cli
