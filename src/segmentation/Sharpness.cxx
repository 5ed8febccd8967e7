#include "microcalc/detail/Bands.h"
#include "kernels/Wavelet.h"
#include "microcalc/detail/Stages.h"

#include <cmath>
#include <numeric>

namespace microcalc
{
namespace
{
double
GreyRange(Pixels image)
{
  std::vector<float> lows(image.Row(0), image.Row(0) + image.width);
  std::vector<float> highs = lows;
  for (int y = 1; y < image.height; ++y)
  {
    rows::Extremes(image.Row(y), lows.data(), highs.data(), image.width);
  }
  return 1.0 * *std::max_element(highs.begin(), highs.end()) - *std::min_element(lows.begin(), lows.end());
}

/** The mean square of each detail band of one level. */
ByOrientation
DetailEnergies(Pixels image, const Threads & threads)
{
  const int lowWidth = wavelet::Half(image.width);
  const int lowHeight = wavelet::Half(image.height);
  const int highWidth = image.width / 2;
  const int highHeight = image.height / 2;

  const auto bands = MapBands(threads, lowHeight, [&](int top, int bottom) {
    wavelet::AlongRows along(image.width);
    std::vector<float> row(image.width);
    const auto         squares = [&](int n) {
      return std::transform_reduce(row.begin(), row.begin() + n, 0.0, std::plus<>(), [](double c) { return c * c; });
    };
    ByOrientation sums;
    for (int k = top; k < bottom; ++k)
    {
      wavelet::LowRow(image, k, row.data());
      along.Load(row.data());
      along.High(row.data());
      sums.vertical += squares(highWidth);
      if (k < highHeight)
      {
        wavelet::HighRow(image, k, row.data());
        along.Load(row.data());
        along.Low(row.data());
        sums.horizontal += squares(lowWidth);
        along.High(row.data());
        sums.diagonal += squares(highWidth);
      }
    }
    return sums;
  });

  ByOrientation energies;
  for (const ByOrientation & sums : bands)
  {
    energies.horizontal += sums.horizontal / std::max(1.0, 1.0 * lowWidth * highHeight);
    energies.vertical += sums.vertical / std::max(1.0, 1.0 * highWidth * lowHeight);
    energies.diagonal += sums.diagonal / std::max(1.0, 1.0 * highWidth * highHeight);
  }
  return energies;
}
} // namespace

Sharpness::Sharpness(Pixels image, const Threads & threads)
{
  const double range = GreyRange(image);
  double       scale = range > 0 ? std::pow(255 / range, 2) : 0;
  Plane        coarse;
  for (std::size_t level = 0; level < m_Energies.size(); ++level)
  {
    if (level > 0)
    {
      image = coarse = wavelet::Approximation(image, Threads(threads.Count()));
    }
    if (wavelet::IsShifted(level + 1))
    {
      image = coarse = wavelet::ShiftedByOne(image);
    }
    // The index assumes filters with a gain of root 2, where ours have 1.
    scale *= 4;
    const ByOrientation energies = DetailEnergies(image, threads.Part(level / 3.0, (level + 1) / 3.0));
    m_Energies[level] = { scale * energies.horizontal, scale * energies.vertical, scale * energies.diagonal };
  }
}

double
Sharpness::Index(ByOrientation weights, unsigned levels) const
{
  double index = 0;
  for (std::size_t level = 0; level < m_Energies.size(); ++level)
  {
    const auto logEnergy = [&](double ByOrientation::* band) {
      const double gain = level < levels ? 1 + weights.*band : 1;
      return std::log10(1 + gain * gain * m_Energies[level].*band);
    };
    index = 2 * index + 0.1 * logEnergy(&ByOrientation::horizontal) + 0.1 * logEnergy(&ByOrientation::vertical) +
            0.8 * logEnergy(&ByOrientation::diagonal);
  }
  return index;
}

double
Sharpness::WeightFor(double increase, unsigned levels, double cap) const
{
  const double target = Index() + increase;
  double       low = 0;
  double       high = cap;
  for (int step = 0; step < 50; ++step)
  {
    const double weight = (low + high) / 2;
    (Index({ weight, weight, weight }, levels) < target ? low : high) = weight;
  }
  return high;
}
} // namespace microcalc
