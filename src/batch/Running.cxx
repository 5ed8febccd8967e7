#include "batch/Running.h"

#include "batch/Packing.h"
#include "results/ResultJson.h"
#include "io/Candidates.h"
#include "microcalc/detail/ItkBridge.h"
#include "microcalc/Masks.h"
#include "support/Files.h"
#include "support/Text.h"

namespace microcalc
{
namespace
{
/** The first byte of a worker's answer. */
enum AnswerKind : char
{
  AnswerResult = 'r',
  AnswerSkip = 's',
  AnswerStop = 'w'
};

std::string
AnswerOf(const CaseWork & work, const Case & item, unsigned threads)
{
  try
  {
    return char{ AnswerResult } + work(item, threads);
  }
  catch (const NotAMammogram & error)
  {
    return char{ AnswerSkip } + std::string(error.what());
  }
  catch (const WriteError & error)
  {
    return char{ AnswerStop } + std::string(error.what());
  }
}

/** Returns the text of the result, if there is one. */
std::string
TakeAnswer(Case & item, const TaskOutcome & outcome)
{
  if (!outcome.succeeded)
  {
    item.End(Status::Failed, outcome.text);
    return {};
  }
  std::string text = outcome.text.substr(1);
  if (outcome.text.front() == AnswerStop)
  {
    throw Error(text + " The same command then goes on from here.");
  }
  if (outcome.text.front() == AnswerSkip)
  {
    item.End(Status::Skipped, text);
    item.kind = ImageKind::Other;
    return {};
  }
  if (!text.empty())
  {
    const CaseResult result = ParseResult(text, item.name);
    item.summary = std::make_shared<const CaseSummary>(result);
    item.message = result.analysis.message;
  }
  return text;
}
} // namespace

CaseResult
AnalyzeCase(const Case & item, const Mammogram & mammogram, const BatchOptions & options, unsigned threads)
{
  AnalysisOptions analysis = options.analysis;
  std::string     notes;
  analysis.threads = threads;
  if (item.roi)
  {
    analysis.roi = MaskOf(RoiShape(*item.roi, mammogram, &notes), *mammogram.image);
  }
  if (!item.mask.empty())
  {
    PlacedMask mask = ReadMask(item.mask, mammogram);
    analysis.segments = std::move(mask.segments);
    AddSentence(notes, mask.note);
  }

  analysis.candidates = item.candidates.empty() ? nullptr : ReadCandidates(item.candidates, mammogram);
  CaseResult result = AnalyzeMammogram(mammogram, analysis);
  AddSentence(result.analysis.message, notes);
  if (options.patches && item.roi && item.roi->kind != Roi::Kind::Whole)
  {
    result.patch = std::move(result.analysis.patch);
  }
  return result;
}

Task
TaskOf(CaseWork work)
{
  return [work = std::move(work)](const std::string & request, unsigned threads) {
    return AnswerOf(work, UnpackCase(request), threads);
  };
}

void
RunCases(std::vector<Case> & cases, const WorkerOptions & workers, const Job & job, const CaseDone & done)
{
  std::vector<Case *> pending;
  for (Case & item : cases)
  {
    if (item.status == Status::Ok && !item.summary)
    {
      pending.push_back(&item);
    }
  }
  std::size_t finished = 0;
  RunInWorkers(
    job,
    pending.size(),
    [&](std::size_t index) { return PackCase(*pending[index]); },
    workers,
    [&](std::size_t index, const TaskOutcome & outcome) {
      const std::string text = TakeAnswer(*pending[index], outcome);
      done(*pending[index], text, static_cast<double>(++finished) / pending.size());
    });
}
} // namespace microcalc
