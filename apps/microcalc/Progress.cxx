#include "Progress.h"

#include "support/System.h"

#include <cmath>
#include <iostream>
#include <utility>

namespace microcalc::cli
{
Progress::Progress(const Arguments & arguments, std::string activity)
  : m_Activity(std::move(activity))
  , m_Quiet(arguments.Has("quiet"))
  , m_OnTerminal(IsErrorStreamTerminal())
{}

Progress::~Progress()
{
  Clear();
}

void
Progress::Update(double share)
{
  const auto now = Clock::now();
  if (m_Quiet || now < m_Next || share <= 0)
  {
    return;
  }
  m_Next = now + std::chrono::milliseconds(m_OnTerminal ? 200 : 10000);
  const long left = std::lround(std::chrono::duration<double>(now - m_Start).count() * (1 - share) / share);
  Clear();
  std::cerr << m_Activity << ": " << static_cast<int>(100 * share) << "%, about "
            << (left < 120 ? std::to_string(left) + " s" : std::to_string(left / 60) + " min") << " left"
            << (m_OnTerminal ? "" : "\n");
  m_Showing = m_OnTerminal;
}

void
Progress::Clear()
{
  if (std::exchange(m_Showing, false))
  {
    // Windows' older console knows no escape sequences.
    std::cerr << '\r' + std::string(m_Activity.size() + 32, ' ') + '\r';
  }
}
} // namespace microcalc::cli
