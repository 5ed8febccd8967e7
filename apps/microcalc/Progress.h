#ifndef microcalc_Progress_h
#define microcalc_Progress_h

#include "options/Command.h"

#include <chrono>
#include <string>

namespace microcalc::cli
{
/** Shows on stderr how far long work has come: in place on a terminal, and by occasional lines in a log. */
class Progress
{
public:
  Progress(const Arguments & arguments, std::string activity);
  Progress(const Progress &) = delete;
  Progress &
  operator=(const Progress &) = delete;
  ~Progress();

  /** The share of the work that is done, from 0 to 1. */
  void
  Update(double share);

  /** Update(), as the libraries take it. */
  std::function<void(double)>
  Observer()
  {
    return [this](double share) { Update(share); };
  }

  /** Takes the line off the terminal, to make way for a message. */
  void
  Clear();

private:
  using Clock = std::chrono::steady_clock;

  std::string       m_Activity;
  bool              m_Quiet;
  bool              m_OnTerminal;
  bool              m_Showing = false;
  Clock::time_point m_Start = Clock::now();
  Clock::time_point m_Next = m_Start + std::chrono::seconds(1);
};
} // namespace microcalc::cli

#endif
