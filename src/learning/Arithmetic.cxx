#include "learning/Arithmetic.h"

#include <numeric>

namespace microcalc
{
std::pair<double, double>
MeanAndVariance(const Values & values, std::size_t lostDegrees)
{
  const auto   count = static_cast<double>(values.size());
  const double mean = values.empty() ? 0 : std::accumulate(values.begin(), values.end(), 0.0) / count;
  double       squares = 0;
  for (const double value : values)
  {
    squares += (value - mean) * (value - mean);
  }
  return { mean, values.size() > lostDegrees ? squares / (count - static_cast<double>(lostDegrees)) : 0 };
}

double
XLog2X(double x)
{
  // Most arguments are small counts, and trees spend most of their time here.
  const auto          compute = [](double value) { return value > 0 ? value * std::log2(value) : 0; };
  static const Values known = [&] {
    Values values(4096);
    for (std::size_t count = 0; count < values.size(); ++count)
    {
      values[count] = compute(static_cast<double>(count));
    }
    return values;
  }();
  const auto count = static_cast<long>(x);
  return static_cast<double>(count) == x && static_cast<std::size_t>(count) < known.size() ? known[count] : compute(x);
}
} // namespace microcalc
