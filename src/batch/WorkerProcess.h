#ifndef microcalc_WorkerProcess_h
#define microcalc_WorkerProcess_h

#include "batch/Workers.h"

#include <chrono>
#include <memory>
#include <optional>

/** What each operating system does for Workers.cxx. */
namespace microcalc
{
/** One end of the link between a worker and its parent. Each call is false once the other end has gone. */
class Channel
{
public:
  virtual ~Channel() = default;

  bool
  Send(const std::string & message);

  std::optional<std::string>
  Receive();

  /** Answers requests until the parent has gone, and ends the process without unwinding a copy of the parent's stack.
   */
  [[noreturn]] void
  Serve(const Task & task, unsigned threads) noexcept;

protected:
  /** These return how many bytes went through: at least one, or none at the end. */
  virtual std::size_t
  Write(const char * bytes, std::size_t size) = 0;

  virtual std::size_t
  Read(char * bytes, std::size_t size) = 0;
};

/** The parent's end. Its destructor ends the process. */
class WorkerProcess : public Channel
{
public:
  /** Throws std::system_error. */
  static std::unique_ptr<WorkerProcess>
  Start(const Job & job, unsigned threads);

  /** Waits until one has something to read or has ended, or the time is up, and says which. Null ones are passed over.
   */
  static std::vector<bool>
  Wait(const std::vector<WorkerProcess *> & processes, std::chrono::milliseconds longest);

  /** Ends the process, and says how it crashed. Empty if it was killed. */
  virtual std::string
  Stop() = 0;
};
} // namespace microcalc

#endif
