#include "batch/Workers.h"

#include "batch/WorkerProcess.h"
#include "microcalc/Error.h"
#include "microcalc/Table.h"

#include "itkMultiThreaderBase.h"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <system_error>
#include <utility>

namespace microcalc
{
namespace
{
/** The last byte of a worker's answer. */
constexpr char TaskSucceeded = '+';
constexpr char TaskFailed = '-';

std::map<std::string, JobMaker::Make> &
JobMakers()
{
  static std::map<std::string, JobMaker::Make> makers;
  return makers;
}

/** Repeats a read or a write until all is through. */
template <typename TCall, typename TByte>
bool
TransferAll(const TCall & call, TByte * bytes, std::size_t size)
{
  for (std::size_t count = 1; size > 0 && count > 0; bytes += count, size -= count)
  {
    count = call(bytes, size);
  }
  return size == 0;
}

std::string
Attempt(const Task & task, const std::string & request, unsigned threads)
{
  try
  {
    return task(request, threads) + TaskSucceeded;
  }
  catch (const std::bad_alloc &)
  {
    return std::string("ran out of memory. Lower --jobs.") + TaskFailed;
  }
  catch (const itk::ExceptionObject & error)
  {
    return std::string(error.GetDescription()) + TaskFailed;
  }
  catch (const std::exception & error)
  {
    return std::string(error.what()) + TaskFailed;
  }
}

/** The parent's handle on one worker, whose process is started when it is needed. */
class Worker
{
public:
  /** Null while it has no request. */
  WorkerProcess *
  Busy() const
  {
    return m_Busy ? m_Process.get() : nullptr;
  }

  std::size_t
  Index() const
  {
    return m_Index;
  }

  void
  Give(std::size_t index, const std::string & request, const Job & job, unsigned threads)
  {
    try
    {
      m_Process = m_Process ? std::move(m_Process) : WorkerProcess::Start(job, threads);
    }
    catch (const std::system_error & error)
    {
      throw Error("a worker process cannot be started (" + error.code().message() + "). Lower --jobs.");
    }
    m_Busy = true;
    m_Index = index;
    m_Seconds = 0;
    m_Process->Send(request);
  }

  /** The task's outcome, if it has answered, died or now overrun. */
  std::optional<TaskOutcome>
  Check(bool readable, double secondsPassed, double limit)
  {
    m_Seconds += secondsPassed;
    if (!m_Busy || (!readable && m_Seconds <= limit))
    {
      return std::nullopt;
    }
    m_Busy = false;
    TaskOutcome outcome =
      readable
        ? Collect()
        : TaskOutcome{ false,
                       "was stopped after " + FormatNumber(limit) + " s. If the file is valid, raise --time-limit." };
    // A decoder that failed may have damaged its process.
    if (!outcome.succeeded)
    {
      m_Process.reset();
    }
    return outcome;
  }

private:
  TaskOutcome
  Collect()
  {
    if (std::optional<std::string> answer = m_Process->Receive())
    {
      const bool succeeded = answer->back() == TaskSucceeded;
      answer->pop_back();
      return { succeeded, std::move(*answer) };
    }
    const std::string how = m_Process->Stop();
    return { false,
             how.empty() ? "its process was killed, perhaps for lack of memory. Lower --jobs."
                         : "its process crashed (" + how + "). The file may be damaged: copy or export it again." };
  }

  std::unique_ptr<WorkerProcess> m_Process;
  bool                           m_Busy = false;
  std::size_t                    m_Index = 0;
  double                         m_Seconds = 0;
};
} // namespace

bool
Channel::Send(const std::string & message)
{
  const auto        write = [this](const char * bytes, std::size_t count) { return Write(bytes, count); };
  const std::size_t size = message.size();
  return TransferAll(write, reinterpret_cast<const char *>(&size), sizeof size) &&
         TransferAll(write, message.data(), size);
}

std::optional<std::string>
Channel::Receive()
{
  const auto  read = [this](char * bytes, std::size_t count) { return Read(bytes, count); };
  std::size_t size = 0;
  if (!TransferAll(read, reinterpret_cast<char *>(&size), sizeof size))
  {
    return std::nullopt;
  }
  std::string message(size, '\0');
  return TransferAll(read, message.data(), size) ? std::optional(std::move(message)) : std::nullopt;
}

void
Channel::Serve(const Task & task, unsigned threads) noexcept
{
  itk::MultiThreaderBase::SetGlobalDefaultNumberOfThreads(threads);
  while (const std::optional<std::string> request = Receive())
  {
    Send(Attempt(task, *request, threads));
  }
  std::_Exit(0);
}

JobMaker::JobMaker(std::string name, Make make)
  : m_Name(std::move(name))
{
  JobMakers()[m_Name] = std::move(make);
}

JobMaker::JobMaker(std::string name, const Task & task)
  : JobMaker(std::move(name), [task](const std::string &) { return task; })
{}

Job
JobMaker::operator()(const std::string & setting, const Task & made) const
{
  return { made ? made : TaskOf(m_Name, setting), m_Name, setting };
}

Task
JobMaker::TaskOf(const std::string & name, const std::string & setting)
{
  return JobMakers().at(name)(setting);
}

void
RunInWorkers(const Job &                                           job,
             std::size_t                                           count,
             const Requests &                                      requests,
             const WorkerOptions &                                 options,
             const std::function<void(std::size_t, TaskOutcome)> & done)
{
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::milliseconds tick(100);
  const unsigned                      jobs = std::max(1U, options.jobs);
  std::vector<Worker>                 workers(std::min<std::size_t>(count, jobs));
  std::vector<WorkerProcess *>        busy(workers.size());
  auto                                last = Clock::now();
  for (std::size_t next = 0, finished = 0; finished < count;)
  {
    for (std::size_t slot = 0; slot < workers.size(); ++slot)
    {
      if (workers[slot].Busy() == nullptr && next < count)
      {
        workers[slot].Give(next, requests(next), job, (jobs + slot) / workers.size());
        ++next;
      }
      busy[slot] = workers[slot].Busy();
    }
    const std::vector<bool> ready = WorkerProcess::Wait(busy, tick);
    // Time spent suspended, as by Ctrl-Z, is no task's fault.
    const auto   now = Clock::now();
    const double passed = std::min<std::chrono::duration<double>>(now - std::exchange(last, now), 2 * tick).count();
    for (std::size_t slot = 0; slot < workers.size(); ++slot)
    {
      if (auto outcome = workers[slot].Check(ready[slot], passed, options.secondsPerTask))
      {
        ++finished;
        done(workers[slot].Index(), std::move(*outcome));
      }
    }
  }
}

std::vector<TaskOutcome>
CollectFromWorkers(const Job &               job,
                   std::size_t               count,
                   const Requests &          requests,
                   const WorkerOptions &     options,
                   const Threads::Observer & progress)
{
  std::vector<TaskOutcome> outcomes(count);
  std::size_t              ended = 0;
  RunInWorkers(job, count, requests, options, [&](std::size_t index, TaskOutcome outcome) {
    outcomes[index] = std::move(outcome);
    progress(static_cast<double>(++ended) / static_cast<double>(count));
  });
  return outcomes;
}
} // namespace microcalc
