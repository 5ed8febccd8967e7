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

using Task = std::function<std::string(std::size_t index, unsigned threads)>;

/** Runs tasks 0 to count - 1 in forked processes, so that one that throws, crashes or overruns fails alone.
 *
 * `done` is called in this process, once for each task, in the order in which they end. The workers end with this
 * process. No other thread may be running, and ITK's thread pool must not have been started.
 */
void
RunInWorkers(std::size_t                                           count,
             const WorkerOptions &                                 options,
             const Task &                                          task,
             const std::function<void(std::size_t, TaskOutcome)> & done);

/** The same, for outcomes that are small enough to hold. `progress` gets the share of the tasks that has ended. */
std::vector<TaskOutcome>
CollectFromWorkers(std::size_t               count,
                   const WorkerOptions &     options,
                   const Task &              task,
                   const Threads::Observer & progress);
} // namespace microcalc

#endif
