#include "microcalc/detail/Threads.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#ifdef __linux__
#  include <sched.h>
#endif

namespace microcalc
{
namespace
{
thread_local bool insideParallelLoop = false;
}

unsigned
AvailableCores()
{
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
  {
    return CPU_COUNT(&allowed);
  }
#endif
  return std::max(1U, std::thread::hardware_concurrency());
}

Threads::Threads(unsigned count, Observer observer)
  : m_Count(std::max(1U, count))
  , m_Observer(std::move(observer))
{}

void
Threads::For(std::size_t size, const std::function<void(std::size_t)> & body) const
{
  const bool        nested = insideParallelLoop;
  const std::size_t count = nested ? 1 : std::min<std::size_t>(m_Count, size);

  std::atomic<std::size_t> next{ 0 };
  std::atomic<std::size_t> done{ 0 };
  std::mutex               failureLock;
  std::exception_ptr       failure;
  std::size_t              failedIndex = size;

  const auto work = [&](bool reports) {
    insideParallelLoop = nested || count > 1;
    for (std::size_t index = next++; index < size; index = next++)
    {
      try
      {
        body(index);
        const std::size_t finished = ++done;
        if (reports)
        {
          m_Observer(static_cast<double>(finished) / static_cast<double>(size));
        }
      }
      catch (...)
      {
        next = size;
        const std::lock_guard<std::mutex> guard(failureLock);
        if (index < failedIndex)
        {
          failedIndex = index;
          failure = std::current_exception();
        }
      }
    }
    insideParallelLoop = nested;
  };

  std::vector<std::thread> others;
  for (std::size_t thread = 1; thread < count; ++thread)
  {
    others.emplace_back(work, false);
  }
  const bool reports = m_Observer && !nested;
  work(reports);
  for (std::thread & thread : others)
  {
    thread.join();
  }
  if (failure)
  {
    std::rethrow_exception(failure);
  }
  Report(1);
}

void
Threads::Report(double share) const
{
  if (m_Observer && !insideParallelLoop)
  {
    m_Observer(share);
  }
}

Threads
Threads::Part(double from, double to) const
{
  if (!m_Observer)
  {
    return *this;
  }
  return Threads(m_Count, [observer = m_Observer, from, to](double share) { observer(from + share * (to - from)); });
}
} // namespace microcalc
