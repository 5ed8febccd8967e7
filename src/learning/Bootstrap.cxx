#include "learning/Bootstrap.h"

#include "learning/RandomGenerator.h"

#include <algorithm>
#include <cmath>

namespace microcalc
{
std::vector<Estimate>
BootstrapOverPatients(Indices patients, const std::function<Values(const Values &)> & measure)
{
  constexpr int resamples = 2000;
  std::ranges::sort(patients);
  patients.erase(std::unique(patients.begin(), patients.end()), patients.end());
  const Values        figures = measure(Values(patients.back() + 1, 1));
  std::vector<Values> resampled(figures.size());
  RandomGenerator     random(1);
  for (int resample = 0; resample < resamples; ++resample)
  {
    Values weights(patients.back() + 1);
    for (std::size_t draw = 0; draw < patients.size(); ++draw)
    {
      ++weights[patients[random.Below(patients.size())]];
    }
    const Values drawn = measure(weights);
    for (std::size_t index = 0; index < drawn.size(); ++index)
    {
      if (!std::isnan(drawn[index]))
      {
        resampled[index].push_back(drawn[index]);
      }
    }
  }
  std::vector<Estimate> estimates;
  for (Values & values : resampled)
  {
    if (values.empty())
    {
      values.push_back(NAN);
    }
    std::ranges::sort(values);
    const std::size_t tail = values.size() / 40;
    estimates.push_back({ figures[estimates.size()], 0, values.at(tail), values.at(values.size() - 1 - tail), {} });
  }
  return estimates;
}
} // namespace microcalc
