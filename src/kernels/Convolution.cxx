#include "kernels/Convolution.h"

#include "microcalc/detail/Bands.h"

#include <cmath>
#include <numeric>

namespace microcalc
{
namespace
{
Taps
GaussianTaps(double sigma)
{
  Taps   taps(std::min(MostTaps, static_cast<int>(std::lround(3 * sigma))));
  double sum = 1;
  for (std::size_t i = 0; i < taps.size(); ++i)
  {
    taps[i] = static_cast<float>(std::exp(-0.5 * std::pow((i + 1) / sigma, 2)));
    sum += 2 * taps[i];
  }
  for (float & tap : taps)
  {
    tap = static_cast<float>(tap / sum);
  }
  return taps;
}

} // namespace

SeparableFilter::SeparableFilter(Pixels image, Taps taps)
  : m_Image(image)
  , m_Taps(std::move(taps))
  , m_Between(image.width, static_cast<int>(m_Taps.size()))
{}

void
SeparableFilter::Row(int y, float * out)
{
  const int width = m_Image.width;
  Convolve(m_Taps, [&](int distance) { return &m_Image.Near(0, y + distance); }, m_Between.Data(), width);
  m_Between.Pad([width](int x) { return std::clamp(x, 0, width - 1); });
  Convolve(m_Taps, [&](int distance) { return m_Between.Data() + distance; }, out, width);
}

Plane
Blurred(Pixels image, double sigma, const Threads & threads)
{
  Plane blurred(image.width, image.height);
  ForEachBand(threads, image.height, [&](int top, int bottom) {
    SeparableFilter filter(image, GaussianTaps(sigma));
    for (int y = top; y < bottom; ++y)
    {
      filter.Row(y, blurred.Row(y));
    }
  });
  return blurred;
}

Resampling
GaussianResampling(int inputs, int outputs, double start, double step, double sigma)
{
  Resampling resampling;
  resampling.taps = std::clamp(static_cast<int>(std::ceil(6 * sigma)), 1, inputs);
  resampling.first.resize(outputs);
  resampling.weights.resize(static_cast<std::size_t>(resampling.taps) * outputs);
  std::vector<double> weights(resampling.taps);
  for (int x = 0; x < outputs; ++x)
  {
    const double centre = std::clamp(start + x * step, 0.0, inputs - 1.0);
    const int    first = static_cast<int>(std::lround(centre - 0.5 * (resampling.taps - 1)));
    resampling.first[x] = std::clamp(first, 0, inputs - resampling.taps);
    for (int i = 0; i < resampling.taps; ++i)
    {
      // Cut at the same distance on both sides, so that a mirrored image gives the mirrored result.
      const double distance = std::abs(resampling.first[x] + i - centre) / sigma;
      weights[i] = std::max(0.0, std::exp(-0.5 * distance * distance) - std::exp(-4.5));
    }
    const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
    for (int i = 0; i < resampling.taps; ++i)
    {
      resampling.weights[i * outputs + x] = static_cast<float>(weights[i] / sum);
    }
  }
  return resampling;
}

Plane
Resampled(Pixels image, const Resampling & alongX, const Resampling & alongY, const Threads & threads)
{
  Plane result(static_cast<int>(alongX.first.size()), static_cast<int>(alongY.first.size()));
  ForEachBand(threads, result.height, [&](int top, int bottom) {
    std::vector<float>         between(image.width);
    std::vector<const float *> inputs(alongY.taps);
    std::vector<float>         weights(alongY.taps);
    for (int y = top; y < bottom; ++y)
    {
      for (int i = 0; i < alongY.taps; ++i)
      {
        inputs[i] = image.Row(alongY.first[y] + i);
        weights[i] = alongY.weights[i * result.height + y];
      }
      rows::Blend(inputs.data(), weights.data(), alongY.taps, between.data(), image.width);
      rows::BlendAlong(
        between.data(), alongX.first.data(), alongX.weights.data(), alongX.taps, result.Row(y), result.width);
    }
  });
  return result;
}
} // namespace microcalc
