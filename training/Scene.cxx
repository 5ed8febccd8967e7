#include "Scene.h"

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

Point
Anywhere(const Scene & scene, RandomSampler & random)
{
  return { random.Between(0, scene.image.width * scene.pitch), random.Between(0, scene.image.height * scene.pitch) };
}

double
AreaMm2(const Scene & scene)
{
  return scene.image.width * scene.image.height * scene.pitch * scene.pitch;
}

/** A count with this mean. */
int
About(double mean, RandomSampler & random)
{
  return static_cast<int>(mean + random.Uniform());
}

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

/** The density is in grey levels for each millimetre of calcium. */
void
AddCalcium(Scene & scene, double density, double blur, RandomSampler & random)
{
  const auto add = [&](Particle particle, double gain, std::vector<Particle> & list) {
    particle.density *= density * gain;
    Shadow(particle, scene.pitch, blur).AddTo(scene.image);
    list.push_back(particle);
  };
  for (int cluster = About(AreaMm2(scene) / 600, random); cluster > 0; --cluster)
  {
    const Point  at = Anywhere(scene, random);
    const double diameter = random.Scale(0.18, 0.6);
    // A few are far brighter than most, lest brightness alone be taken for dust.
    const double gain = random.Happens(0.08) ? random.Scale(1.5, 12) : random.Scale(0.45, 1.3);
    const double spread = random.Scale(0.6, 1.5);
    const auto   kind = static_cast<ClusterKind>(random.Count(0, 2));
    for (Particle particle : RandomCluster(kind, diameter, random))
    {
      const double scale = kind == ClusterKind::Linear ? 1 : spread;
      particle.centre = { at.x + scale * particle.centre.x, at.y + scale * particle.centre.y };
      add(particle, gain * random.Scale(0.7, 1.3), scene.calcifications);
    }
  }
  for (int coarse = About(AreaMm2(scene) / 1200, random); coarse > 0; --coarse)
  {
    const Point    at = Anywhere(scene, random);
    const Particle particle = RandomCoarse(at, random.Happens(0.4), random);
    add(particle, random.Scale(0.35, 1.4), scene.calcifications);
  }
  for (int artery = About(AreaMm2(scene) / 3000, random); artery > 0; --artery)
  {
    const Point  from = Anywhere(scene, random);
    const auto   path = RandomPath(from, random.Between(15, 40), 0.35, 0.16, random);
    const double bore = random.Between(0.7, 2);
    const double gain = random.Scale(0.5, 1.6);
    AddStrand(scene.image, scene.pitch, path, bore / 2.5, density * random.Between(0.06, 0.25), random);
    for (const Particle & plaque : VesselPlaques(path, bore, random))
    {
      add(plaque, gain, scene.plaques);
    }
  }
}

/** A film's edge, a paddle's or the skin: a step, a wedge or a band, beyond which the texture may fade. */
void
AddEdge(Scene & scene, double noise, RandomSampler & random)
{
  const Point  corner = Anywhere(scene, random);
  const double first = random.Happens(0.5) ? random.Between(0, FullTurn) : random.Count(0, 3) * FullTurn / 4 + 0.01;
  const double second = first + (random.Happens(0.5) ? 0 : random.Between(0.5, 3.14));
  const double softness = random.Scale(0.03, 0.6);
  const double height = noise * random.Scale(8, 200) * (random.Happens(0.5) ? 1 : -1);
  const double kept = random.Happens(0.5) ? 1 : random.Scale(0.02, 0.5);
  const double level =
    scene.image.Near(static_cast<int>(corner.x / scene.pitch), static_cast<int>(corner.y / scene.pitch));
  const std::array<Point, 2> normals{ Towards({}, first, 1), Towards({}, second, 1) };
  const auto                 depth = [&](Point at) {
    const auto along = [&](Point normal) { return (at.x - corner.x) * normal.x + (at.y - corner.y) * normal.y; };
    return std::min(along(normals[0]), along(normals[1]) + (second > first + 2.8 ? 2 : 0));
  };
  for (int y = 0; y < scene.image.height; ++y)
  {
    for (int x = 0; x < scene.image.width; ++x)
    {
      float &      grey = scene.image.Row(y)[x];
      const double cover = statistics::Logistic(depth({ x * scene.pitch, y * scene.pitch }) / softness);
      grey += static_cast<float>(cover * (height + (kept - 1) * (grey - level)));
    }
  }
}

void
AddSceneFaults(Scene & scene, RandomSampler & random)
{
  const double noise = PixelNoise(scene.image);
  const auto   pixel = [&] {
    const Point at = Anywhere(scene, random);
    return Point{ at.x / scene.pitch, at.y / scene.pitch };
  };
  // In large pixels a fault looks just like a calcification, and would teach the network to doubt those.
  const double rate = scene.pitch > 0.125 ? 0 : 0.6;
  for (int fault = About(rate * AreaMm2(scene) / 700, random); fault > 0; --fault)
  {
    const Point at = pixel();
    (random.Happens(0.6) ? AddDust : AddDeadPixels)(scene.image, scene.pitch, at, noise * random.Scale(9, 80), random);
  }
  for (int line = About(AreaMm2(scene) / 1500, random); line > 0; --line)
  {
    const Point through = pixel();
    const bool  dropout = random.Happens(0.35);
    AddScannerLine(scene.image,
                   through,
                   noise * (dropout ? -random.Scale(3, 100) : random.Scale(1, 12)),
                   dropout ? 0.02 : 0.8,
                   random);
  }
  if (random.Happens(AreaMm2(scene) / 1500))
  {
    AddEdge(scene, noise, random);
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
  if (random.Happens(0.6))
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

void
Coarsen(Scene & scene, double pitch, RandomSampler & random)
{
  const double step = pitch / scene.pitch;
  const double sigma = std::max(0.45, step * random.Between(0.28, 0.5));
  const auto   axis = [&](int pixels) {
    return GaussianResampling(pixels, std::max(1, static_cast<int>(pixels / step)), 0, step, sigma);
  };
  scene.image = Resampled(scene.image, axis(scene.image.width), axis(scene.image.height), OneThread);
  scene.pitch = pitch;
}

/** To levels about as far apart as the noise, as when 12 bits are saved in 8. */
void
Requantize(Scene & scene, RandomSampler & random)
{
  const auto step = static_cast<float>(PixelNoise(scene.image) * random.Scale(0.4, 1.8));
  std::for_each(
    scene.image.Row(0), scene.image.Row(scene.image.height), [step](float & grey) { grey = std::round(grey / step); });
}

void
Record(Scene & scene, double sharpenedShare, RandomSampler & random)
{
  AddSceneFaults(scene, random);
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

Scene
SceneOnTissue(Pixels tissue, double pitch, RandomSampler & random)
{
  // Taken at another size, the same tissue gives new structure. Shrunk, it has the fine strands that digital
  // detectors show and film does not.
  Scene scene{ Blurred(tissue, 0, OneThread),
               pitch * (random.Happens(0.7) ? random.Scale(0.8, 1.2) : random.Scale(0.45, 0.8)),
               {},
               {} };

  // Grey levels mean nothing in a crop, so calcium is scaled to the noise: a sphere of 0.3 mm and unit density has a
  // Laplacian of 0.14 at the finest scale.
  const ScaleSpace space(scene.image, { scene.pitch, scene.pitch }, Filled(tissue.Bounds()), OneThread);
  const double     noise = space.Noise(0, { tissue.width * scene.pitch / 2, tissue.height * scene.pitch / 2 });
  const double     density = random.Scale(4.5, 11) * noise / 0.14 * std::max(1.0, pitch / scene.pitch);
  AddCalcium(scene, density, random.Between(0.045, 0.11), random);

  if (scene.pitch < 0.04 || random.Happens(0.7))
  {
    Coarsen(scene, random.Happens(0.25) ? random.Between(0.17, 0.21) : random.Scale(0.06, 0.17), random);
  }
  if (random.Happens(0.4))
  {
    const double deviation = PixelNoise(scene.image) * random.Scale(0.3, 1.2);
    AddNoise(scene, deviation, random.Between(0, 0.6), random);
  }
  Record(scene, 0.25, random);
  return scene;
}

Scene
SimulatedScene(RandomSampler & random)
{
  const double pitch = random.Scale(0.04, 0.11);
  const int    side = static_cast<int>(32 / pitch);
  Scene        scene{ RandomTissue(side, side, pitch, random.Scale(0.8, 4), random, OneThread), pitch, {}, {} };
  AddCalcium(scene, 0.5, random.Between(0.02, 0.08), random);

  // Direct detectors have white noise. A scintillator blurs it with the signal.
  const double blur = random.Happens(0.5) ? 0 : random.Between(0.3, 0.75);
  const double deviation = 0.0016 / pitch * random.Scale(0.3, 1.7) / std::sqrt(1 + 6 * blur * blur);
  AddNoise(scene, deviation, blur, random);
  if (random.Happens(0.2))
  {
    Coarsen(scene, std::min(0.21, pitch * random.Scale(1.3, 3)), random);
  }
  Record(scene, 0.4, random);
  return scene;
}
} // namespace microcalc
