#include "simulation/Tissue.h"

#include "kernels/Convolution.h"

#include <numeric>

namespace microcalc
{
namespace
{
Plane
Enlarged(Pixels image, int width, int height, double step, const Threads & threads)
{
  return Resampled(image,
                   GaussianResampling(image.width, width, 0, step, 0.8),
                   GaussianResampling(image.height, height, 0, step, 0.8),
                   threads);
}
} // namespace

void
AddScaled(View<float> image, Pixels other, double weight)
{
  std::transform(image.Row(0), image.Row(image.height), other.Row(0), image.Row(0), [weight](float a, float b) {
    return static_cast<float>(a + weight * b);
  });
}

Plane
RandomNoise(int width, int height, double blur, RandomSampler & random, const Threads & threads)
{
  std::vector<RandomSampler> rows;
  rows.reserve(height);
  std::generate_n(std::back_inserter(rows), height, [&] { return random.Fork(); });

  // The deviation that the blur leaves is that of its response to one pixel.
  Plane impulse(15, 15);
  std::fill(impulse.Row(0), impulse.Row(15), 0.0F);
  impulse.Row(7)[7] = 1;
  impulse = Blurred(impulse, blur, Threads(1));
  const double gain = 1 / std::sqrt(std::inner_product(impulse.Row(0), impulse.Row(15), impulse.Row(0), 0.0));

  const Plane white(width, height);
  threads.For(height, [&](std::size_t y) {
    std::generate_n(white.Row(static_cast<int>(y)), width, [&] { return static_cast<float>(gain * rows[y].Normal()); });
  });
  return Blurred(white, blur, threads);
}

Plane
RandomTissue(int width, int height, double pitch, double prominence, RandomSampler & random, const Threads & threads)
{
  // Octaves, coarsest first. A variance in proportion to the scale gives the inverse cube. At an ordinary dose,
  // quantum noise takes over at about one cycle a millimetre.
  constexpr double finest = 0.15;
  const double     roughness = random.Between(0.025, 0.045) * std::sqrt(prominence);
  Plane            texture;
  for (int octave = 6; octave >= 0; --octave)
  {
    const double scale = finest * (1 << octave);
    const int    columns = static_cast<int>(width * pitch / scale) + 2;
    const int    rows = static_cast<int>(height * pitch / scale) + 2;
    Plane        finer = RandomNoise(columns, rows, 0, random, threads);
    AddScaled(finer, finer, roughness * std::sqrt(scale) - 1);
    if (texture.data != nullptr)
    {
      AddScaled(finer, Enlarged(texture, columns, rows, 0.5, threads), 1);
    }
    texture = std::move(finer);
  }
  texture = Enlarged(texture, width, height, pitch / finest, threads);

  const int strands = static_cast<int>(width * height * pitch * pitch * random.Between(0.03, 0.09));
  for (int strand = 0; strand < strands; ++strand)
  {
    const bool   vessel = strand % 60 == 59;
    const Point  from{ random.Between(0, width * pitch), random.Between(0, height * pitch) };
    const double thickness = vessel ? random.Between(0.4, 0.9) : random.Scale(0.08, 0.35);
    const double length = vessel ? random.Between(30, 80) : random.Scale(3, 22);
    const auto   path = RandomPath(from, length, thickness, 0.14, random);
    AddStrand(texture, pitch, path, thickness, prominence * random.Scale(0.012, 0.05) * (vessel ? 1.5 : 1), random);
  }
  return texture;
}

std::vector<Point>
RandomPath(Point from, double length, double step, double turning, RandomSampler & random)
{
  std::vector<Point> path{ from };
  double             heading = random.Between(0, FullTurn);
  while (static_cast<double>(path.size()) * step < length)
  {
    heading += turning * std::sqrt(step) * random.Normal();
    path.push_back(Towards(path.back(), heading, step));
  }
  return path;
}

void
AddStrand(View<float>                image,
          double                     pitch,
          const std::vector<Point> & path,
          double                     width,
          double                     height,
          RandomSampler &            random)
{
  double             swelling = 0;
  const int          reach = static_cast<int>(3 * width / pitch) + 1;
  std::vector<float> across(2 * reach + 1);
  const auto bell = [&](int pixel, double mm) { return std::exp(-0.5 * std::pow((pixel * pitch - mm) / width, 2)); };
  for (std::size_t step = 1; step < path.size(); ++step)
  {
    const Point  at = path[step];
    const double apart = std::hypot(at.x - path[step - 1].x, at.y - path[step - 1].y);
    const double fade =
      std::sqrt(std::sin(FullTurn / 2 * static_cast<double>(step) / static_cast<double>(path.size())));
    const double memory = std::exp(-apart / (0.5 + 2 * width));
    swelling = memory * swelling + std::sqrt(1 - memory * memory) * random.Normal();
    const double weight = height * std::exp(0.3 * swelling) * fade * apart / (width * std::sqrt(FullTurn));
    const int    left = static_cast<int>(std::lround(at.x / pitch)) - reach;
    const int    top = static_cast<int>(std::lround(at.y / pitch)) - reach;
    for (int i = 0; i <= 2 * reach; ++i)
    {
      across[i] = static_cast<float>(weight * bell(left + i, at.x));
    }
    for (int y = std::max(0, top); y <= std::min(image.height - 1, top + 2 * reach); ++y)
    {
      const auto down = static_cast<float>(bell(y, at.y));
      for (int x = std::max(0, left); x <= std::min(image.width - 1, left + 2 * reach); ++x)
      {
        image.Row(y)[x] += down * across[x - left];
      }
    }
  }
}
} // namespace microcalc
