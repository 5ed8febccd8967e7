#include "Scene.h"

#include "Distractors.h"
#include "kernels/Convolution.h"
#include "kernels/Statistics.h"
#include "microcalc/detail/MaskAlgebra.h"
#include "segmentation/ScaleSpace.h"
#include "simulation/Artefacts.h"
#include "simulation/Tissue.h"

namespace microcalc
{
namespace
{
const Threads OneThread(1);

/** The deviation of single pixels, from the differences between neighbours. */
double
PixelNoise(Pixels image)
{
  std::vector<float> steps;
  for (int y = 0; y < image.height; y += 3)
  {
    for (int x = 1; x < image.width; x += 3)
    {
      steps.push_back(std::abs(image.Row(y)[x] - image.Row(y)[x - 1]));
    }
  }
  return 0.89 * statistics::Mean(steps);
}

/** Returns the calcium alone. The density is in grey levels for each millimetre of it. */
Plane
AddCalcium(Scene & scene, double density, double blur, bool hard, RandomSampler & random)
{
  scene.deposits = RandomDeposits(Scene::SideMm, scene.pitch, hard, random);
  Plane calcium(scene.image.width, scene.image.height);
  std::fill(calcium.Row(0), calcium.Row(calcium.height), 0.0F);
  for (const Deposit & deposit : scene.deposits)
  {
    const Layer & layer = deposit.thickness;
    const int     left = static_cast<int>(std::lround(layer.origin.x / scene.pitch));
    const int     top = static_cast<int>(std::lround(layer.origin.y / scene.pitch));
    for (int y = std::max(0, top); y < std::min(calcium.height, top + layer.values.height); ++y)
    {
      for (int x = std::max(0, left); x < std::min(calcium.width, left + layer.values.width); ++x)
      {
        calcium.Row(y)[x] += static_cast<float>(density * layer.values.Row(y - top)[x - left]);
      }
    }
  }
  calcium = Blurred(calcium, blur / scene.pitch, OneThread);
  AddScaled(scene.image, calcium, 1);
  return calcium;
}

/** How plainly each deposit shows in the noise, at the scale that suits it best. */
void
MeasureStrengths(Scene & scene, Pixels calcium)
{
  if (scene.deposits.empty())
  {
    return;
  }
  const Plane rest = Blurred(scene.image, 0, OneThread);
  AddScaled(rest, calcium, -1);
  const ScaleSpace tissue(rest, { scene.pitch, scene.pitch });
  const ScaleSpace alone(calcium, { scene.pitch, scene.pitch });
  for (const Deposit & deposit : scene.deposits)
  {
    double strength = 0;
    for (int scale = 0; scale < ScaleSpace::Scales; ++scale)
    {
      const Layer & layer = alone.Smoothed(scale);
      for (int y = 0; y < deposit.silhouette.height; ++y)
      {
        for (int x = 0; x < deposit.silhouette.width; ++x)
        {
          if (deposit.silhouette.Row(y)[x] > 0 && (deposit.silhouette.width < 30 || (x % 3 == 0 && y % 3 == 0)))
          {
            const Point  at = deposit.thickness.Position(x, y);
            const double around = layer.At({ at.x - layer.pitch, at.y }) + layer.At({ at.x + layer.pitch, at.y }) +
                                  layer.At({ at.x, at.y - layer.pitch }) + layer.At({ at.x, at.y + layer.pitch });
            strength = std::max(strength, (4 * layer.At(at) - around) / tissue.Noise(scale, at));
          }
        }
      }
    }
    scene.strengths.push_back(strength);
  }
}

void
AddSceneFaults(Scene & scene, double density, RandomSampler & random)
{
  const double noise = std::max(PixelNoise(scene.image), 0.005 * density);
  const auto   pixel = [&] {
    const Point at = scene.Anywhere(random);
    return Point{ at.x / scene.pitch, at.y / scene.pitch };
  };
  // In large pixels a fault looks just like a calcification, and would teach the network to doubt those.
  if (scene.pitch < 0.105 && random.Happens(0.2))
  {
    const Point at = pixel();
    (random.Happens(0.5) ? AddDust
                         : AddDeadPixels)(scene.image, scene.pitch, at, noise * random.Scale(12, 120), random);
  }
  if (random.Happens(0.1))
  {
    const Point through = pixel();
    const bool  dropout = random.Happens(0.35);
    AddScannerLine(scene.image,
                   through,
                   noise * (dropout ? -random.Scale(3, 100) : random.Scale(1, 15)),
                   dropout ? 0.02 : 0.8,
                   random);
  }
  if (random.Happens(0.25))
  {
    AddEdge(scene, noise, random);
  }
  if (random.Happens(0.14))
  {
    AddForeignObject(scene, density, random);
  }
}

void
AddNoise(Scene & scene, double deviation, double blur, RandomSampler & random)
{
  const Plane noise = RandomNoise(scene.image.width, scene.image.height, blur, random, OneThread);
  AddScaled(scene.image, noise, deviation);
}

/** Unsharp masking, as vendors process for presentation. */
void
Sharpen(Scene & scene, RandomSampler & random)
{
  const Plane  blurred = Blurred(scene.image, random.Scale(0.1, 0.5) / scene.pitch, OneThread);
  const double amount = random.Scale(0.3, 2);
  AddScaled(scene.image, blurred, -amount / (1 + amount));
  if (random.Happens(0.5))
  {
    // A tone curve that steepens towards white makes peaks of ordinary texture.
    const Plane level = Blurred(scene.image, 1.5 / scene.pitch, OneThread);
    Plane       detail = Blurred(scene.image, 0, OneThread);
    AddScaled(detail, level, -1);
    const double spread = statistics::Deviation(std::vector<float>(detail.Row(0), detail.Row(detail.height)));
    const double bend = random.Between(0.1, 0.5) / spread;
    std::transform(detail.Row(0), detail.Row(detail.height), detail.Row(0), [bend](double value) {
      return static_cast<float>((std::hypot(1.0, bend * value) - 1) / bend);
    });
    AddScaled(scene.image, detail, 0.7);
  }
}

/** Gives the scene and its calcium larger pixels. */
void
Coarsen(Scene & scene, Plane & calcium, double pitch, RandomSampler & random)
{
  const double step = pitch / scene.pitch;
  const double sigma = std::max(0.45, step * random.Between(0.25, 0.5));
  const auto   axis = [&](int pixels) {
    return GaussianResampling(pixels, std::max(1, static_cast<int>(pixels / step)), 0, step, sigma);
  };
  for (Plane * plane : { &scene.image, &calcium })
  {
    *plane = plane->data != nullptr ? Resampled(*plane, axis(plane->width), axis(plane->height), OneThread) : Plane();
  }
  scene.pitch = pitch;
}

/** Film in its own pixels or in larger ones, and perhaps noisier. */
void
Rescan(Scene & scene, Plane & calcium, RandomSampler & random)
{
  if (scene.pitch < 0.04 || random.Happens(0.65))
  {
    const double pitch = random.Happens(0.3) ? random.Between(0.17, 0.21) : random.Scale(0.065, 0.17);
    Coarsen(scene, calcium, pitch, random);
  }
  if (random.Happens(0.3))
  {
    const double deviation = PixelNoise(scene.image) * random.Scale(0.3, 1.2);
    AddNoise(scene, deviation, random.Between(0, 0.6), random);
  }
}

/** To levels about as far apart as the noise, as when 12 bits are saved in 8. */
void
Requantize(Scene & scene, RandomSampler & random)
{
  const auto step = static_cast<float>(PixelNoise(scene.image) * random.Scale(0.4, 2.2) + 1e-6);
  std::for_each(
    scene.image.Row(0), scene.image.Row(scene.image.height), [step](float & grey) { grey = std::round(grey / step); });
}

/** As a window does to the brightest calcium. */
void
Saturate(Scene & scene, RandomSampler & random)
{
  const std::vector<float> all(scene.image.Row(0), scene.image.Row(scene.image.height));
  const double             median = statistics::Quantile(all, 0.5);
  const auto white = static_cast<float>(median + (statistics::Quantile(all, 0.97) - median) * random.Scale(1.8, 5));
  std::for_each(
    scene.image.Row(0), scene.image.Row(scene.image.height), [white](float & grey) { grey = std::min(grey, white); });
}

void
Record(Scene & scene, Pixels calcium, double density, double sharpenedShare, RandomSampler & random)
{
  scene.region = Filled(scene.image.Bounds());
  MeasureStrengths(scene, calcium);
  if (random.Happens(0.08))
  {
    Saturate(scene, random);
  }
  AddSceneFaults(scene, density, random);
  if (random.Happens(sharpenedShare))
  {
    Sharpen(scene, random);
  }
  if (random.Happens(0.4))
  {
    Requantize(scene, random);
  }
}
} // namespace

void
Scene::Hide(Pixels cover, float level)
{
  for (std::size_t index = 0; index < deposits.size(); ++index)
  {
    const Layer & layer = deposits[index].thickness;
    const Point   middle = layer.Position(layer.values.width / 2.0, layer.values.height / 2.0);
    if (cover.Near(static_cast<int>(middle.x / pitch), static_cast<int>(middle.y / pitch)) > level)
    {
      strengths[index] = -1;
    }
  }
}

Scene
SceneOnTissue(Pixels tissue, double pitch, bool hard, RandomSampler & random)
{
  // Taken at another size, the same tissue gives new structure. Shrunk, it has the fine strands that digital
  // detectors show and film does not.
  Scene scene;
  scene.pitch = pitch * (random.Happens(0.65) ? random.Scale(0.8, 1.2) : random.Scale(0.5, 0.8));
  const int side = static_cast<int>(Scene::SideMm / scene.pitch);
  const int left = random.Count(std::min(0, tissue.width - side), std::max(0, tissue.width - side));
  const int top = random.Count(std::min(0, tissue.height - side), std::max(0, tissue.height - side));
  scene.image = Plane(side, side);
  for (int y = 0; y < side; ++y)
  {
    const float * row = tissue.Row(Mirror(top + y, tissue.height));
    for (int x = 0; x < side; ++x)
    {
      scene.image.Row(y)[x] = row[Mirror(left + x, tissue.width)];
    }
  }

  // Grey levels mean nothing in a crop, so calcium is scaled to the noise: a sphere of 0.3 mm and unit density has a
  // Laplacian of 0.14 at the finest scale.
  const double noise =
    ScaleSpace(scene.image, { scene.pitch, scene.pitch }).Noise(0, { Scene::SideMm / 2, Scene::SideMm / 2 });
  const double density = random.Scale(4.5, 13) * std::min(noise, 1e3) / 0.14 * std::max(1.0, pitch / scene.pitch);
  if (random.Happens(0.35))
  {
    AddSoftTissue(scene, density, random);
  }
  Plane calcium = AddCalcium(scene, density, random.Between(0.04, 0.11), hard, random);
  Rescan(scene, calcium, random);
  Record(scene, calcium, density, 0.25, random);
  return scene;
}

Scene
SimulatedScene(bool hard, RandomSampler & random)
{
  constexpr double density = 0.5;
  Scene            scene;
  scene.isExact = true;
  scene.pitch = random.Between(0.045, 0.06);
  const int side = static_cast<int>(Scene::SideMm / scene.pitch);
  scene.image =
    RandomTissue(side, side, scene.pitch, random.Happens(0.05) ? 1e-4 : random.Scale(0.3, 2.5), random, OneThread);
  AddSoftTissue(scene, density, random);
  Plane calcium = AddCalcium(scene, density, random.Between(0.02, 0.07), hard, random);
  if (random.Happens(0.88))
  {
    Coarsen(scene, calcium, random.Scale(0.062, 0.1), random);
  }

  // Direct detectors have white noise. A scintillator blurs it with the signal.
  const double blur = random.Happens(0.5) ? 0 : random.Between(0.3, 0.75);
  const double dose = random.Happens(0.04) ? random.Scale(0.001, 0.25) : random.Scale(0.25, 1.5);
  AddNoise(scene, 0.0016 / scene.pitch * dose / std::sqrt(1 + 6 * blur * blur), blur, random);
  if (random.Happens(0.45))
  {
    Coarsen(scene, calcium, std::min(0.21, scene.pitch * random.Scale(1.3, 2.4)), random);
  }
  Record(scene, calcium, density, 0.5, random);
  return scene;
}

Scene
RealScene(Pixels crop, double pitch, RandomSampler & random)
{
  Scene scene;
  scene.pitch = pitch * random.Scale(0.85, 1.1);
  const int  side = static_cast<int>(Scene::SideMm / scene.pitch);
  const auto start = [&](int size) { return static_cast<int>(std::max(0, size - side) * random.Between(0.2, 0.8)); };
  const int  left = start(crop.width);
  const int  top = start(crop.height);
  scene.image = Blurred(
    crop.Crop({ left, top, std::min(crop.width, left + side), std::min(crop.height, top + side) }), 0, OneThread);
  if (random.Happens(0.6))
  {
    Plane none;
    Rescan(scene, none, random);
  }
  if (random.Happens(0.2))
  {
    Sharpen(scene, random);
  }
  scene.region = Filled(scene.image.Bounds());
  return scene;
}
} // namespace microcalc
