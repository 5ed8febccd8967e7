#include "features/Texture.h"

#include "microcalc/detail/MaskAlgebra.h"

#include <array>

namespace microcalc
{
namespace
{
constexpr int    TextureLevels = 32;
constexpr double PairDistanceMm = 0.2;

template <typename TVisit>
void
ForEachGrey(Pixels image, const RunLengthMask & shape, const TVisit & visit)
{
  for (const Run & run : shape)
  {
    std::for_each(image.Row(run.y) + run.begin, image.Row(run.y) + run.end, visit);
  }
}

/** Its part of an entropy in bits. */
double
Information(double probability)
{
  return probability > 0 ? -probability * std::log2(probability) : 0;
}
} // namespace

Intensities
MeasureIntensities(Pixels image, const RunLengthMask & shape)
{
  Intensities intensities;
  if (shape.empty())
  {
    return intensities;
  }
  const auto count = static_cast<double>(Area(shape));
  double     sum = 0;
  intensities.lowest = intensities.highest = image.Row(shape[0].y)[shape[0].begin];
  ForEachGrey(image, shape, [&](double value) {
    sum += value;
    intensities.lowest = std::min(intensities.lowest, value);
    intensities.highest = std::max(intensities.highest, value);
  });
  intensities.mean = sum / count;

  std::array<double, 3> moments{};
  ForEachGrey(image, shape, [&](double value) {
    const double square = (value - intensities.mean) * (value - intensities.mean);
    moments = { moments[0] + square, moments[1] + square * (value - intensities.mean), moments[2] + square * square };
  });
  intensities.deviation = std::sqrt(moments[0] / count);
  if (intensities.highest > intensities.lowest)
  {
    intensities.skewness = moments[1] / count / std::pow(intensities.deviation, 3);
    intensities.kurtosis = moments[2] / count / std::pow(intensities.deviation, 4) - 3;
  }
  return intensities;
}

Texture
MeasureTexture(Pixels image, Spacing spacing, const RunLengthMask & shape, const Intensities & intensities)
{
  Texture texture;
  if (!std::isfinite(intensities.mean))
  {
    return texture;
  }
  const Box                 box = BoundingBox(shape);
  std::vector<std::uint8_t> storage(static_cast<std::size_t>(box.Width()) * box.Height());
  const View<std::uint8_t>  levels{ storage.data(), box.Width(), box.Height(), box.Width() };
  const RunLengthMask       inside = Shifted(shape, -box.left, -box.top);
  const double range = intensities.highest > intensities.lowest ? intensities.highest - intensities.lowest : 1;

  std::array<std::size_t, TextureLevels> histogram{};
  for (const Run & run : inside)
  {
    for (int x = run.begin; x < run.end; ++x)
    {
      const double share = (image.Row(run.y + box.top)[x + box.left] - intensities.lowest) / range;
      ++histogram[levels.Row(run.y)[x] = std::min(TextureLevels - 1, static_cast<int>(share * TextureLevels))];
    }
  }
  texture.entropy = 0;
  const auto pixels = static_cast<double>(Area(shape));
  for (const std::size_t count : histogram)
  {
    texture.entropy += Information(static_cast<double>(count) / pixels);
  }

  const int right = std::max(1, static_cast<int>(std::lround(PairDistanceMm / spacing.x)));
  const int down = std::max(1, static_cast<int>(std::lround(PairDistanceMm / spacing.y)));
  std::array<std::array<std::size_t, TextureLevels>, TextureLevels> counts{};
  double                                                            pairs = 0;
  for (const auto & [dx, dy] : { std::pair{ right, 0 }, { 0, down }, { right, down }, { -right, down } })
  {
    for (const Run & run : Intersection(inside, Shifted(inside, -dx, -dy)))
    {
      pairs += run.end - run.begin;
      for (int x = run.begin; x < run.end; ++x)
      {
        ++counts[levels.Row(run.y)[x]][levels.Row(run.y + dy)[x + dx]];
      }
    }
  }
  if (pairs == 0)
  {
    return texture;
  }

  texture.contrast = texture.energy = texture.homogeneity = texture.pairEntropy = 0;
  double mean = 0;
  double square = 0;
  for (int i = 0; i < TextureLevels; ++i)
  {
    for (int j = 0; j < TextureLevels; ++j)
    {
      const double probability = static_cast<double>(counts[i][j] + counts[j][i]) / (2 * pairs);
      texture.contrast += probability * (i - j) * (i - j);
      texture.energy += probability * probability;
      texture.homogeneity += probability / (1 + (i - j) * (i - j));
      texture.pairEntropy += Information(probability);
      mean += probability * i;
      square += probability * i * i;
    }
  }
  if (const double variance = square - mean * mean; variance > 1e-9)
  {
    texture.correlation = 1 - texture.contrast / (2 * variance);
  }
  return texture;
}
} // namespace microcalc
