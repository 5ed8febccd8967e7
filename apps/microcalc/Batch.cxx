#include "Batch.h"

#include "Progress.h"
#include "options/AnalysisArguments.h"
#include "options/ReadingOptions.h"
#include "options/SegmentationOptions.h"

#include "batch/Packing.h"
#include "microcalc/Table.h"
#include "support/Text.h"

#include <iostream>
#include <set>

namespace microcalc::cli
{
namespace
{
using OptionValues = decltype(Arguments::given);

PlanOptions
ParsePlanOptions(const Arguments & arguments)
{
  PlanOptions options;
  options.search = arguments.Has("search");
  options.output = arguments.Text("output");
  if (options.search && arguments.Has("roi"))
  {
    throw UsageError("--search looks through the whole breast, and --roi marks one finding: give only one of them");
  }
  options.roi = ParseRoiOption(arguments);
  options.candidates = arguments.TextOrEmpty("candidates");
  return options;
}

void
PrintFailure(const Case & item)
{
  const std::string & image = item.row.image;
  std::cerr << "Failed: " << (item.row.where.empty() ? "" : item.row.where + ": ")
            << (image.empty() ? "" : image + ": ") << item.message << '\n';
}

/** Names each cell that is not understood, at its first row, and gives the advice for images that no manifest lists. */
void
PrintAdvice(const std::vector<Case> & cases, const std::vector<ImageHeader> & headers)
{
  constexpr std::size_t most = 10;
  std::set<std::string> printed;
  for (std::size_t index = 0; index < cases.size() && printed.size() < most; ++index)
  {
    const ManifestRow & row = cases[index].row;
    const std::string   advice = row.where.empty() ? headers[index].advice : DescribeUnknownCell(row);
    if (!advice.empty() && printed.insert(advice).second)
    {
      std::cerr << (row.where.empty() ? row.image : row.where) << ": " << advice << '\n';
    }
  }
}

/** The commonest few messages of the cases with some status. */
void
NoteReasons(const Arguments & arguments, const std::vector<Case> & cases, Status status, const std::string & heading)
{
  std::map<std::string, std::vector<const Case *>> byMessage;
  for (const Case & item : cases)
  {
    if (item.status == status && !item.message.empty())
    {
      byMessage[item.message.substr(0, item.message.find(" case "))].push_back(&item);
    }
  }
  std::vector<std::vector<const Case *>> groups;
  std::transform(byMessage.begin(), byMessage.end(), std::back_inserter(groups), [](auto & it) { return it.second; });
  std::ranges::stable_sort(groups, [](const auto & a, const auto & b) { return a.size() > b.size(); });
  groups.resize(std::min<std::size_t>(groups.size(), 5));
  for (const auto & group : groups)
  {
    const std::string others = group.size() > 1 ? " (and " + std::to_string(group.size() - 1) + " more)" : "";
    arguments.Note(JoinWords({ "  ", heading, group.front()->row.image, others, ": ", group.front()->message }, ""));
  }
}
} // namespace

Options
BatchCommandOptions()
{
  return Join(
    { { { "roi",
          "ROI",
          "mark one finding in each image that has no ROI in a manifest: whole, box:X,Y,W,H, circle:X,Y,R (in pixels) "
          "or a mask file" },
        { "search", "", "ignore the manifest's ROIs and masks, and search each image once" },
        { "candidates",
          "FILE",
          "group and score this mask, probability image or output of a stage, in place of the detector's" },
        MinConfidenceOption() },
      ReadingOptions(),
      SegmentationOptions(),
      { { "time-limit", "SECONDS", "fail a case that takes longer", FormatNumber(WorkerOptions().secondsPerTask) } } });
}

BatchOptions
ParseBatchOptions(const Arguments & arguments)
{
  BatchOptions options;
  options.reading = ParseReadOptions(arguments);
  options.reading.refuseMasks = true;
  options.analysis = ParseAnalysis(arguments);
  options.modelFile = arguments.TextOrEmpty("model");
  options.workers = { arguments.Jobs(), arguments.Number("time-limit", 0.01, 1e6) };
  return options;
}

std::vector<Case>
PlanBatch(const Arguments &                                                                  arguments,
          const BatchOptions &                                                               options,
          const EarlierCases &                                                               earlier,
          const std::function<void(std::vector<Case> &, const std::vector<ImageHeader> &)> & useHeaders)
{
  std::vector<Case> cases = ListCases(arguments.operands, ParsePlanOptions(arguments));
  const auto        searched = [](const Case & item) {
    return item.status == Status::Ok && !item.IsMarked() && item.candidates.empty();
  };
  if (!options.analysis.segmentation.Detector().searches && std::ranges::any_of(cases, searched) &&
      std::ranges::none_of(cases, [](const Case & item) { return item.IsMarked(); }))
  {
    throw UsageError(
      "--method paper cannot search: its thresholds are percentiles, so it finds calcifications in every "
      "image. Mark a finding with --roi or a manifest's roi column, or use --method adaptive.");
  }
  Progress   progress(arguments, "Reading headers");
  const auto headers = ReadHeadersAndDeduplicate(cases, options.workers, progress.Observer(), earlier);
  progress.Clear();
  PrintAdvice(cases, headers);
  if (useHeaders)
  {
    useHeaders(cases, headers);
  }
  return cases;
}

CaseJobMaker::CaseJobMaker(const std::string & name, Make make)
  : m_Make(make)
  , m_Maker(name, [make](const std::string & setting) {
    Arguments arguments;
    std::tie(arguments.given, arguments.fallbacks) = Unpack<std::pair<OptionValues, OptionValues>>(setting);
    return TaskOf(make(arguments, ParseBatchOptions(arguments)));
  })
{}

Job
CaseJobMaker::operator()(const Arguments & arguments, const BatchOptions & options) const
{
  return m_Maker(Pack(std::pair(arguments.given, arguments.fallbacks)), TaskOf(m_Make(arguments, options)));
}

void
RunBatch(const Arguments &                                              arguments,
         std::vector<Case> &                                            cases,
         const BatchOptions &                                           options,
         const Job &                                                    job,
         const std::function<void(const Case &, const std::string &)> & done)
{
  for (const Case & item : cases)
  {
    if (item.status == Status::Failed)
    {
      PrintFailure(item);
    }
  }
  Progress progress(arguments, "Analyzing");
  RunCases(cases, options.workers, job, [&](const Case & item, const std::string & result, double share) {
    if (item.status == Status::Failed)
    {
      progress.Clear();
      PrintFailure(item);
    }
    done(item, result);
    progress.Update(share);
  });
}

int
ReportBatch(const Arguments & arguments, const std::vector<Case> & cases, const BatchOptions & options)
{
  std::map<Status, std::size_t> counts;
  std::size_t                   findings = 0;
  std::size_t                   ownSpacing = 0;
  for (const Case & item : cases)
  {
    ++counts[item.status];
    findings += item.summary ? item.summary->findings.size() : 0;
    ownSpacing += item.summary && item.summary->spacingRule != GivenSpacingRule ? 1 : 0;
  }
  arguments.Note(Counted(counts[Status::Ok], "case") + " analyzed, with " + Counted(findings, "finding") + "; " +
                 std::to_string(counts[Status::Skipped]) + " skipped, " + std::to_string(counts[Status::Failed]) +
                 " failed.");
  NoteReasons(arguments, cases, Status::Skipped, "Skipped ");
  NoteReasons(arguments, cases, Status::Ok, "Note on ");
  if (options.reading.spacing && ownSpacing > 0)
  {
    arguments.Note("  --spacing was not used for " + Counted(ownSpacing, "case") +
                   " whose header or manifest states one." +
                   (options.reading.overrideSpacing ? "" : " --override-spacing replaces a header's."));
  }
  return counts[Status::Failed] == 0 ? ExitSuccess : ExitInputFailed;
}
} // namespace microcalc::cli
