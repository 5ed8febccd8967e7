#ifdef _WIN32
#  include "batch/WorkerProcess.h"

#  include <windows.h>

#  include <algorithm>
#  include <sstream>
#  include <system_error>

namespace microcalc
{
namespace
{
constexpr const char * WorkerWord = "--worker";
constexpr DWORD        PipeBytes = 1 << 20;

using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;

void
Require(bool succeeded)
{
  if (!succeeded)
  {
    throw std::system_error(static_cast<int>(GetLastError()), std::system_category());
  }
}

HANDLE
Inherited(HANDLE handle)
{
  Require(SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) != 0);
  return handle;
}

/** Windows cannot wait for a pipe, so each worker sets this when it has written. */
HANDLE
AnswerEvent()
{
  static const HANDLE event = Inherited(CreateEventW(nullptr, FALSE, FALSE, nullptr));
  return event;
}

/** Windows ends the processes in it when this process ends, however it does. */
HANDLE
WorkerGroup()
{
  static const HANDLE group = [] {
    const HANDLE                         made = CreateJobObjectW(nullptr, nullptr);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    SetInformationJobObject(made, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    return made;
  }();
  return group;
}

/** Either end of the pipes to a second start of this program. */
class SpawnedProcess final : public WorkerProcess
{
public:
  ~SpawnedProcess() override { Stop(); }

  std::string
  Stop() override
  {
    // Ending a process on purpose, as the Task Manager does too, leaves it this status.
    constexpr DWORD killed = 1;
    DWORD           status = killed;
    if (process)
    {
      TerminateProcess(process.get(), killed);
      WaitForSingleObject(process.get(), INFINITE);
      GetExitCodeProcess(process.get(), &status);
      process.reset();
    }
    std::ostringstream how;
    how << "status 0x" << std::hex << status;
    return status == killed ? "" : how.str();
  }

  bool
  IsReady() const
  {
    DWORD waiting = 0;
    return PeekNamedPipe(in.get(), nullptr, 0, nullptr, &waiting, nullptr) == 0 || waiting > 0;
  }

  Handle in{ nullptr, CloseHandle };
  Handle out{ nullptr, CloseHandle };
  Handle process{ nullptr, CloseHandle };
  Handle written{ nullptr, CloseHandle }; ///< At the worker's end.

private:
  std::size_t
  Write(const char * bytes, std::size_t size) override
  {
    DWORD count = 0;
    WriteFile(out.get(), bytes, static_cast<DWORD>(std::min<std::size_t>(size, PipeBytes)), &count, nullptr);
    if (written)
    {
      SetEvent(written.get());
    }
    return count;
  }

  std::size_t
  Read(char * bytes, std::size_t size) override
  {
    DWORD count = 0;
    ReadFile(in.get(), bytes, static_cast<DWORD>(std::min<std::size_t>(size, PipeBytes)), &count, nullptr);
    return count;
  }
};

void
Connect(SpawnedProcess & from, SpawnedProcess & to)
{
  HANDLE in = nullptr;
  HANDLE out = nullptr;
  Require(CreatePipe(&in, &out, nullptr, PipeBytes) != 0);
  to.in.reset(in);
  from.out.reset(out);
}
} // namespace

std::unique_ptr<WorkerProcess>
WorkerProcess::Start(const Job & job, unsigned threads)
{
  auto ours = std::make_unique<SpawnedProcess>();
  {
    SpawnedProcess theirs;
    Connect(*ours, theirs);
    Connect(theirs, *ours);
    std::wostringstream call;
    call << L"microcalc " << WorkerWord << L' ' << threads;
    for (const HANDLE handle : { theirs.in.get(), theirs.out.get(), AnswerEvent() })
    {
      call << L' ' << HandleToLong(Inherited(handle));
    }
    std::wstring words = call.str();
    std::wstring program(32768, L'\0');
    GetModuleFileNameW(nullptr, program.data(), static_cast<DWORD>(program.size()));
    STARTUPINFOW start{};
    start.cb = sizeof start;
    PROCESS_INFORMATION started{};
    Require(CreateProcessW(
              program.c_str(), words.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &start, &started) != 0);
    CloseHandle(started.hThread);
    ours->process.reset(started.hProcess);
    AssignProcessToJobObject(WorkerGroup(), started.hProcess);
  }
  ours->Send(job.maker);
  ours->Send(job.setting);
  return ours;
}

std::vector<bool>
WorkerProcess::Wait(const std::vector<WorkerProcess *> & processes, std::chrono::milliseconds longest)
{
  WaitForSingleObject(AnswerEvent(), static_cast<DWORD>(longest.count()));
  std::vector<bool> ready(processes.size());
  std::transform(processes.begin(), processes.end(), ready.begin(), [](WorkerProcess * process) {
    return process != nullptr && static_cast<SpawnedProcess *>(process)->IsReady();
  });
  return ready;
}

void
ServeIfWorker(const std::vector<std::string> & words)
{
  if (words.size() != 5 || words[0] != WorkerWord)
  {
    return;
  }
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX); // A crash must not wait for a click.
  SpawnedProcess end;
  end.in.reset(LongToHandle(std::stol(words[2])));
  end.out.reset(LongToHandle(std::stol(words[3])));
  end.written.reset(LongToHandle(std::stol(words[4])));
  const std::string maker = end.Receive().value_or("");
  const std::string setting = end.Receive().value_or("");
  // Made with the first request, so that a failure to make it is reported as that request's.
  Task task;
  end.Serve(
    [&](const std::string & request, unsigned threads) {
      task = task ? task : JobMaker::TaskOf(maker, setting);
      return task(request, threads);
    },
    std::stoul(words[1]));
}
} // namespace microcalc
#endif
