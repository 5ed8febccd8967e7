#ifndef microcalc_Threads_h
#define microcalc_Threads_h

#include "MicrocalcificationExport.h"

#include <cstddef>
#include <functional>

namespace microcalc
{
/** The cores that this process may use, which under a scheduler can be fewer than the machine has. */
Microcalcification_EXPORT unsigned
AvailableCores();

/** Runs loops in parallel.
 *
 * Threads last for one loop only, so it is safe to fork between loops and to start one from a thread pool.
 */
class Microcalcification_EXPORT Threads
{
public:
  /** Called on the caller's thread with the share of the work that is done. It may throw to stop the work. */
  using Observer = std::function<void(double)>;

  explicit Threads(unsigned count = AvailableCores(), Observer observer = {});

  /** Calls body(0) to body(size - 1), in any order, and rethrows the exception of the lowest index that threw.
   * A loop inside the body of a parallel one runs on that body's thread. */
  void
  For(std::size_t size, const std::function<void(std::size_t)> & body) const;

  /** Tells the observer of work that was done outside a loop. */
  void
  Report(double share) const;

  /** The same threads, for the part of the work between two shares of it. */
  Threads
  Part(double from, double to) const;

  unsigned
  Count() const
  {
    return m_Count;
  }

private:
  unsigned m_Count;
  Observer m_Observer;
};
} // namespace microcalc

#endif
