#include "batch/Workers.h"

#include "microcalc/Error.h"
#include "microcalc/Table.h"

#include "itkMultiThreaderBase.h"

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstring>
#include <optional>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utility>
#include <vector>

#ifdef __linux__
#  include <sys/prctl.h>
#endif

namespace microcalc
{
namespace
{
/** Repeats send() or recv() until all is through. False if the other end has gone. */
template <typename TCall, typename TByte>
bool
Transfer(const TCall & call, int socket, TByte * bytes, std::size_t size)
{
  while (size > 0)
  {
    const ssize_t count = call(socket, bytes, size, MSG_NOSIGNAL);
    if (count > 0)
    {
      bytes += count;
      size -= count;
    }
    else if (count == 0 || errno != EINTR)
    {
      return false;
    }
  }
  return true;
}

bool
SendNumber(int socket, std::size_t number)
{
  return Transfer(send, socket, reinterpret_cast<const char *>(&number), sizeof number);
}

bool
ReceiveNumber(int socket, std::size_t & number)
{
  return Transfer(recv, socket, reinterpret_cast<char *>(&number), sizeof number);
}

TaskOutcome
Attempt(const Task & task, std::size_t index, unsigned threads)
{
  try
  {
    return { true, task(index, threads) };
  }
  catch (const std::bad_alloc &)
  {
    return { false, "ran out of memory. Lower --jobs." };
  }
  catch (const itk::ExceptionObject & error)
  {
    return { false, error.GetDescription() };
  }
  catch (const std::exception & error)
  {
    return { false, error.what() };
  }
}

/** A worker's whole life. It must not unwind into its copy of the parent's stack. */
[[noreturn]] void
Serve(int socket, pid_t parent, const Task & task, unsigned threads) noexcept
{
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGKILL); // Elsewhere, a worker outlives its parent until the end of its task.
#endif
  itk::MultiThreaderBase::SetGlobalDefaultNumberOfThreads(threads);
  for (std::size_t index = 0; getppid() == parent && ReceiveNumber(socket, index);)
  {
    const TaskOutcome outcome = Attempt(task, index, threads);
    SendNumber(socket, outcome.succeeded ? 1 : 0);
    SendNumber(socket, outcome.text.size());
    Transfer(send, socket, outcome.text.data(), outcome.text.size());
  }
  _exit(0);
}

/** The parent's handle on one worker process, which is started when it is needed. */
class Worker
{
public:
  Worker() = default;
  Worker(const Worker &) = delete;
  Worker &
  operator=(const Worker &) = delete;
  ~Worker() { Stop(); }

  bool
  IsBusy() const
  {
    return m_Busy;
  }

  std::size_t
  Index() const
  {
    return m_Index;
  }

  pollfd
  Watch() const
  {
    return { m_Busy ? m_Socket : -1, POLLIN, 0 };
  }

  void
  Give(std::size_t index, const Task & task, unsigned threads)
  {
    if (m_Process < 0)
    {
      Start(task, threads);
    }
    m_Busy = true;
    m_Index = index;
    m_Seconds = 0;
    SendNumber(m_Socket, index);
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
      Stop();
    }
    return outcome;
  }

private:
  void
  Start(const Task & task, unsigned threads)
  {
    const pid_t parent = getpid();
    int         ends[2];
    const bool  connected = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0;
    m_Process = connected ? fork() : -1;
    if (m_Process == 0)
    {
      close(ends[0]);
      Serve(ends[1], parent, task, threads);
    }
    const std::string cause = std::strerror(errno);
    if (connected)
    {
      m_Socket = ends[0];
      close(ends[1]);
    }
    if (m_Process < 0)
    {
      throw Error("a worker process cannot be started (" + cause + "). Lower --jobs.");
    }
  }

  /** Returns the status with which the process ended. */
  int
  Stop()
  {
    int status = 0;
    if (m_Process > 0)
    {
      kill(m_Process, SIGKILL);
      waitpid(std::exchange(m_Process, -1), &status, 0);
    }
    if (m_Socket >= 0)
    {
      close(std::exchange(m_Socket, -1));
    }
    return status;
  }

  TaskOutcome
  Collect()
  {
    std::size_t succeeded = 0;
    std::size_t size = 0;
    if (ReceiveNumber(m_Socket, succeeded) && ReceiveNumber(m_Socket, size))
    {
      if (std::string text(size, '\0'); Transfer(recv, m_Socket, text.data(), size))
      {
        return { succeeded != 0, std::move(text) };
      }
    }
    const int status = Stop();
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL)
    {
      return { false, "its process was killed, perhaps for lack of memory. Lower --jobs." };
    }
    const std::string how = WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "exit";
    return { false, "its process crashed (" + how + "). The file may be damaged: copy or export it again." };
  }

  pid_t       m_Process = -1;
  int         m_Socket = -1;
  bool        m_Busy = false;
  std::size_t m_Index = 0;
  double      m_Seconds = 0;
};
} // namespace

void
RunInWorkers(std::size_t                                           count,
             const WorkerOptions &                                 options,
             const Task &                                          task,
             const std::function<void(std::size_t, TaskOutcome)> & done)
{
  using Clock = std::chrono::steady_clock;
  constexpr int       tickMs = 100;
  const unsigned      jobs = std::max(1U, options.jobs);
  std::vector<Worker> workers(std::min<std::size_t>(count, jobs));
  std::vector<pollfd> watched(workers.size());
  auto                last = Clock::now();
  for (std::size_t next = 0, finished = 0; finished < count;)
  {
    for (std::size_t slot = 0; slot < workers.size(); ++slot)
    {
      if (!workers[slot].IsBusy() && next < count)
      {
        workers[slot].Give(next++, task, (jobs + slot) / workers.size());
      }
      watched[slot] = workers[slot].Watch();
    }
    poll(watched.data(), watched.size(), tickMs);
    // Time spent suspended, as by Ctrl-Z, is no task's fault.
    const auto   now = Clock::now();
    const double passed =
      std::min(std::chrono::duration<double>(now - std::exchange(last, now)).count(), 2e-3 * tickMs);
    for (std::size_t slot = 0; slot < workers.size(); ++slot)
    {
      if (auto outcome = workers[slot].Check(watched[slot].revents != 0, passed, options.secondsPerTask))
      {
        ++finished;
        done(workers[slot].Index(), std::move(*outcome));
      }
    }
  }
}

std::vector<TaskOutcome>
CollectFromWorkers(std::size_t               count,
                   const WorkerOptions &     options,
                   const Task &              task,
                   const Threads::Observer & progress)
{
  std::vector<TaskOutcome> outcomes(count);
  std::size_t              ended = 0;
  RunInWorkers(count, options, task, [&](std::size_t index, TaskOutcome outcome) {
    outcomes[index] = std::move(outcome);
    progress(static_cast<double>(++ended) / static_cast<double>(count));
  });
  return outcomes;
}
} // namespace microcalc
