#ifndef microcalc_Workers_h
#define microcalc_Workers_h

#include "microcalc/detail/Threads.h"

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

namespace microcalc
{
struct WorkerOptions
{
  unsigned jobs = AvailableCores(); ///< In all. With fewer tasks than this, each gets several threads.
  double   secondsPerTask = 600;
};

struct TaskOutcome
{
  bool        succeeded = false;
  std::string text; ///< What the task returned, or why it did not.
};

/** Answers one request. */
using Task = std::function<std::string(const std::string & request, unsigned threads)>;

/** A task, and how a new process can make it again. Windows needs that, since it cannot fork. */
struct Job
{
  Task        task;
  std::string maker{};
  std::string setting{};
};

/** Makes a job's task from a setting. Declare it at namespace scope, so that each process knows it by its name. */
class JobMaker
{
public:
  using Make = std::function<Task(const std::string & setting)>;

  JobMaker(std::string name, Make make);

  /** For a task that needs no setting. */
  JobMaker(std::string name, const Task & task);

  /** A caller that has the task already may give it. */
  Job
  operator()(const std::string & setting = {}, const Task & made = {}) const;

  static Task
  TaskOf(const std::string & name, const std::string & setting);

private:
  std::string m_Name;
};

using Requests = std::function<std::string(std::size_t index)>;

/** Answers requests 0 to count - 1 in other processes, so that one that throws, crashes or overruns fails alone.
 *
 * `done` is called in this process, once for each request, in the order in which they end. The workers end with this
 * process. No other thread may be running, and ITK's thread pool must not have been started.
 */
void
RunInWorkers(const Job &                                           job,
             std::size_t                                           count,
             const Requests &                                      requests,
             const WorkerOptions &                                 options,
             const std::function<void(std::size_t, TaskOutcome)> & done);

/** The same, for outcomes that are small enough to hold. `progress` gets the share of the tasks that has ended. */
std::vector<TaskOutcome>
CollectFromWorkers(const Job &               job,
                   std::size_t               count,
                   const Requests &          requests,
                   const WorkerOptions &     options,
                   const Threads::Observer & progress);

/** Never returns if this process was started as a worker. A program that runs workers calls it first of all. */
void
ServeIfWorker(const std::vector<std::string> & words);
} // namespace microcalc

#endif
