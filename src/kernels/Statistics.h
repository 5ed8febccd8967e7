#ifndef microcalc_Statistics_h
#define microcalc_Statistics_h

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <vector>

/** Summaries of a few numbers. Each is NaN where it is undefined. */
namespace microcalc::statistics
{
constexpr double Undefined = std::numeric_limits<double>::quiet_NaN();

template <typename T>
double
Sum(const std::vector<T> & values)
{
  return std::accumulate(values.begin(), values.end(), 0.0);
}

template <typename T>
double
Mean(const std::vector<T> & values)
{
  return values.empty() ? Undefined : Sum(values) / static_cast<double>(values.size());
}

/** With n - 1 degrees of freedom. */
template <typename T>
double
Variance(const std::vector<T> & values)
{
  const double mean = Mean(values);
  double       squares = 0;
  for (const T value : values)
  {
    squares += (value - mean) * (value - mean);
  }
  return values.size() < 2 ? Undefined : squares / static_cast<double>(values.size() - 1);
}

template <typename T>
double
Deviation(const std::vector<T> & values)
{
  return std::sqrt(Variance(values));
}

/** The value that has this share of the others below it, to the nearest rank. */
template <typename T>
double
Quantile(std::vector<T> values, double share)
{
  if (values.empty())
  {
    return Undefined;
  }
  const auto at = values.begin() + std::lround(share * static_cast<double>(values.size() - 1));
  std::nth_element(values.begin(), at, values.end());
  return *at;
}

inline double
Logistic(double logit)
{
  return 1 / (1 + std::exp(-logit));
}
} // namespace microcalc::statistics

#endif
