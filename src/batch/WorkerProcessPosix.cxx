#ifndef _WIN32
#  include "batch/WorkerProcess.h"

#  include <algorithm>
#  include <csignal>
#  include <cstring>
#  include <fcntl.h>
#  include <poll.h>
#  include <sys/socket.h>
#  include <sys/wait.h>
#  include <system_error>
#  include <unistd.h>
#  include <utility>

#  ifdef __linux__
#    include <sys/prctl.h>
#  endif

namespace microcalc
{
namespace
{
/** Either end of a fork. */
class ForkedProcess final : public WorkerProcess
{
public:
  ForkedProcess(pid_t process, int socket)
    : socket(socket)
    , m_Process(process)
  {
    fcntl(socket, F_SETFD, FD_CLOEXEC);
  }

  ~ForkedProcess() override
  {
    Stop();
    close(socket);
  }

  std::string
  Stop() override
  {
    int status = 0;
    if (m_Process > 0)
    {
      kill(m_Process, SIGKILL);
      waitpid(std::exchange(m_Process, -1), &status, 0);
    }
    if (!WIFSIGNALED(status))
    {
      return "exit";
    }
    return WTERMSIG(status) == SIGKILL ? "" : strsignal(WTERMSIG(status));
  }

  const int socket;

private:
  template <typename TCall, typename TByte>
  std::size_t
  Transfer(const TCall & call, TByte * bytes, std::size_t size) const
  {
    ssize_t count = 0;
    do
    {
      count = call(socket, bytes, size, MSG_NOSIGNAL);
    } while (count < 0 && errno == EINTR);
    return std::max<ssize_t>(count, 0);
  }

  std::size_t
  Write(const char * bytes, std::size_t size) override
  {
    return Transfer(send, bytes, size);
  }

  std::size_t
  Read(char * bytes, std::size_t size) override
  {
    return Transfer(recv, bytes, size);
  }

  pid_t m_Process;
};
} // namespace

std::unique_ptr<WorkerProcess>
WorkerProcess::Start(const Job & job, unsigned threads)
{
  const pid_t parent = getpid();
  int         ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
  {
    throw std::system_error(errno, std::generic_category());
  }
  const pid_t process = fork();
  const int   cause = errno;
  close(ends[process == 0 ? 0 : 1]);
  auto end = std::make_unique<ForkedProcess>(process, ends[process == 0 ? 1 : 0]);
  if (process < 0)
  {
    throw std::system_error(cause, std::generic_category());
  }
  if (process == 0)
  {
#  ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL); // Elsewhere, a worker outlives its parent until the end of its task.
#  endif
    if (getppid() != parent)
    {
      _exit(0);
    }
    end->Serve(job.task, threads);
  }
  return end;
}

std::vector<bool>
WorkerProcess::Wait(const std::vector<WorkerProcess *> & processes, std::chrono::milliseconds longest)
{
  std::vector<pollfd> watched(processes.size());
  for (std::size_t slot = 0; slot < processes.size(); ++slot)
  {
    watched[slot] = { processes[slot] != nullptr ? static_cast<ForkedProcess *>(processes[slot])->socket : -1,
                      POLLIN,
                      0 };
  }
  poll(watched.data(), watched.size(), static_cast<int>(longest.count()));
  std::vector<bool> ready(processes.size());
  std::transform(watched.begin(), watched.end(), ready.begin(), [](const pollfd & it) { return it.revents != 0; });
  return ready;
}

void
ServeIfWorker(const std::vector<std::string> &)
{}
} // namespace microcalc
#endif
