#ifndef microcalc_Jobs_h
#define microcalc_Jobs_h

#include "itkImageBufferRange.h"

#include <algorithm>
#include <chrono>
#include <functional>
#include <iostream>
#include <map>
#include <string>
#include <vector>

/** A benchmark program is called as PROGRAM JOB OPERAND..., and prints what timing.py reads. */
namespace microcalc::benchmark
{
using Operands = std::vector<std::string>;
using Jobs = std::map<std::string, std::function<void(const Operands &)>>;

/** Prints the median time of a call, and returns its last result. Quick calls are repeated, as python_jobs.py does. */
template <typename TCall>
auto
Timed(const TCall & call)
{
  using Clock = std::chrono::steady_clock;
  std::vector<double> times;
  for (const auto deadline = Clock::now() + std::chrono::milliseconds(150);;)
  {
    const auto start = Clock::now();
    auto       result = call();
    const auto end = Clock::now();
    times.push_back(std::chrono::duration<double>(end - start).count());
    // The first call also loads the model, and must not decide the median.
    if (end >= deadline && (times.size() >= 5 || times.back() > 0.3))
    {
      std::ranges::sort(times);
      std::cout << "seconds: " << times[(times.size() - 1) / 2] << '\n';
      return result;
    }
  }
}

/** Shows whether the peers did the same job. */
template <typename TMask>
void
PrintMarkedPixels(const TMask & mask)
{
  const auto pixels = itk::MakeImageBufferRange(&mask);
  std::cout << "result: " << std::count_if(pixels.cbegin(), pixels.cend(), [](auto pixel) { return pixel != 0; })
            << " pixels\n";
}

inline int
RunJob(const Jobs & jobs, int argc, char ** argv)
try
{
  const auto job = jobs.find(argc > 1 ? argv[1] : "");
  if (job == jobs.end())
  {
    std::cerr << "This program is for scripts/benchmark, which calls it with the name of a job.\n";
    return 2;
  }
  job->second(Operands(argv + 2, argv + argc));
  return 0;
}
catch (const std::exception & error)
{
  std::cerr << error.what() << '\n';
  return 1;
}
} // namespace microcalc::benchmark

#endif
