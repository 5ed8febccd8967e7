#include "Scene.h"

#include "kernels/Convolution.h"
#include "kernels/Statistics.h"
#include "microcalc/ShapeAlgebra.h"
#include "segmentation/ScaleSpace.h"
#include "simulation/Artefacts.h"
#include "simulation/Tissue.h"

namespace microcalc
{
namespace
{
const Threads OneThread(1);

Point
Anywhere(const Scene & scene, Chance & chance)
{
  return { chance.Between(0, scene.image.width * scene.pitch), chance.Between(0, scene.image.height * scene.pitch) };
}

double
AreaMm2(const Scene & scene)
{
  return scene.image.width * scene.image.height * scene.pitch * scene.pitch;
}

/** A count with this mean. */
int
About(double mean, Chance & chance)
{
  return static_cast<int>(mean + chance.Uniform());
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
AddCalcium(Scene & scene, double density, double blur, Chance & chance)
{
  const auto add = [&](Particle particle, double gain, std::vector<Particle> & list) {
    particle.density *= density * gain;
    Shadow(particle, scene.pitch, blur).AddTo(scene.image);
    list.push_back(particle);
  };
  for (int cluster = About(AreaMm2(scene) / 600, chance); cluster > 0; --cluster)
  {
    const Point  at = Anywhere(scene, chance);
    const double diameter = chance.Scale(0.18, 0.6);
    // A few are far brighter than most, lest brightness alone be taken for dust.
    const double gain = chance.Happens(0.08) ? chance.Scale(1.5, 12) : chance.Scale(0.45, 1.3);
    const double spread = chance.Scale(0.6, 1.5);
    const auto   kind = static_cast<ClusterKind>(chance.Count(0, 2));
    for (Particle particle : RandomCluster(kind, diameter, chance))
    {
      const double scale = kind == ClusterKind::Linear ? 1 : spread;
      particle.centre = { at.x + scale * particle.centre.x, at.y + scale * particle.centre.y };
      add(particle, gain * chance.Scale(0.7, 1.3), scene.calcifications);
    }
  }
  for (int coarse = About(AreaMm2(scene) / 1200, chance); coarse > 0; --coarse)
  {
    const Point    at = Anywhere(scene, chance);
    const Particle particle = RandomCoarse(at, chance.Happens(0.4), chance);
    add(particle, chance.Scale(0.35, 1.4), scene.calcifications);
  }
  for (int artery = About(AreaMm2(scene) / 3000, chance); artery > 0; --artery)
  {
    const Point  from = Anywhere(scene, chance);
    const auto   path = RandomPath(from, chance.Between(15, 40), 0.35, 0.16, chance);
    const double bore = chance.Between(0.7, 2);
    const double gain = chance.Scale(0.5, 1.6);
    AddStrand(scene.image, scene.pitch, path, bore / 2.5, density * chance.Between(0.06, 0.25), chance);
    for (const Particle & plaque : VesselPlaques(path, bore, chance))
    {
      add(plaque, gain, scene.plaques);
    }
  }
}

/** A film's edge, a paddle's or the skin: a step, a wedge or a band, beyond which the texture may fade. */
void
AddEdge(Scene & scene, double noise, Chance & chance)
{
  const Point  corner = Anywhere(scene, chance);
  const double first = chance.Happens(0.5) ? chance.Between(0, FullTurn) : chance.Count(0, 3) * FullTurn / 4 + 0.01;
  const double second = first + (chance.Happens(0.5) ? 0 : chance.Between(0.5, 3.14));
  const double softness = chance.Scale(0.03, 0.6);
  const double height = noise * chance.Scale(8, 200) * (chance.Happens(0.5) ? 1 : -1);
  const double kept = chance.Happens(0.5) ? 1 : chance.Scale(0.02, 0.5);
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
AddSceneFaults(Scene & scene, Chance & chance)
{
  const double noise = PixelNoise(scene.image);
  const auto   pixel = [&] {
    const Point at = Anywhere(scene, chance);
    return Point{ at.x / scene.pitch, at.y / scene.pitch };
  };
  // In large pixels a fault looks just like a calcification, and would teach the network to doubt those.
  const double rate = scene.pitch > 0.125 ? 0 : 0.6;
  for (int fault = About(rate * AreaMm2(scene) / 700, chance); fault > 0; --fault)
  {
    const Point at = pixel();
    (chance.Happens(0.6) ? AddDust : AddDeadPixels)(scene.image, scene.pitch, at, noise * chance.Scale(9, 80), chance);
  }
  for (int line = About(AreaMm2(scene) / 1500, chance); line > 0; --line)
  {
    const Point through = pixel();
    const bool  dropout = chance.Happens(0.35);
    AddScannerLine(scene.image,
                   through,
                   noise * (dropout ? -chance.Scale(3, 100) : chance.Scale(1, 12)),
                   dropout ? 0.02 : 0.8,
                   chance);
  }
  if (chance.Happens(AreaMm2(scene) / 1500))
  {
    AddEdge(scene, noise, chance);
  }
}

void
AddNoise(Scene & scene, double deviation, double blur, Chance & chance)
{
  const Plane noise = RandomNoise(scene.image.width, scene.image.height, blur, chance, OneThread);
  AddScaled(scene.image, noise, deviation);
}

/** Unsharp masking, as vendors process for presentation. */
void
Sharpen(Scene & scene, Chance & chance)
{
  const Plane  blurred = Blurred(scene.image, chance.Scale(0.1, 0.5) / scene.pitch, OneThread);
  const double amount = chance.Scale(0.3, 2);
  AddScaled(scene.image, blurred, -amount / (1 + amount));
  if (chance.Happens(0.6))
  {
    // A tone curve that steepens towards white makes peaks of ordinary texture.
    const Plane level = Blurred(scene.image, 1.5 / scene.pitch, OneThread);
    Plane       detail = Blurred(scene.image, 0, OneThread);
    AddScaled(detail, level, -1);
    const double spread = statistics::Deviation(std::vector<float>(detail.Row(0), detail.Row(detail.height)));
    const double bend = chance.Between(0.1, 0.5) / spread;
    std::transform(detail.Row(0), detail.Row(detail.height), detail.Row(0), [bend](double value) {
      return static_cast<float>((std::hypot(1.0, bend * value) - 1) / bend);
    });
    AddScaled(scene.image, detail, 0.7);
  }
}

void
Coarsen(Scene & scene, double pitch, Chance & chance)
{
  const double step = pitch / scene.pitch;
  const double sigma = std::max(0.45, step * chance.Between(0.28, 0.5));
  const auto   axis = [&](int pixels) {
    return GaussianResampling(pixels, std::max(1, static_cast<int>(pixels / step)), 0, step, sigma);
  };
  scene.image = Resampled(scene.image, axis(scene.image.width), axis(scene.image.height), OneThread);
  scene.pitch = pitch;
}

/** To levels about as far apart as the noise, as when 12 bits are saved in 8. */
void
Requantize(Scene & scene, Chance & chance)
{
  const auto step = static_cast<float>(PixelNoise(scene.image) * chance.Scale(0.4, 1.8));
  std::for_each(
    scene.image.Row(0), scene.image.Row(scene.image.height), [step](float & grey) { grey = std::round(grey / step); });
}

void
Record(Scene & scene, double sharpenedShare, Chance & chance)
{
  AddSceneFaults(scene, chance);
  if (chance.Happens(sharpenedShare))
  {
    Sharpen(scene, chance);
  }
  if (chance.Happens(0.4))
  {
    Requantize(scene, chance);
  }
}
} // namespace

Scene
SceneOnTissue(Pixels tissue, double pitch, Chance & chance)
{
  // Taken at another size, the same tissue gives new structure. Shrunk, it has the fine strands that digital
  // detectors show and film does not.
  Scene scene{ Blurred(tissue, 0, OneThread),
               pitch * (chance.Happens(0.7) ? chance.Scale(0.8, 1.2) : chance.Scale(0.45, 0.8)),
               {},
               {} };

  // Grey levels mean nothing in a crop, so calcium is scaled to the noise: a sphere of 0.3 mm and unit density has a
  // Laplacian of 0.14 at the finest scale.
  const ScaleSpace space(scene.image, { scene.pitch, scene.pitch }, Filled(tissue.Bounds()), OneThread);
  const double     noise = space.Noise(0, { tissue.width * scene.pitch / 2, tissue.height * scene.pitch / 2 });
  const double     density = chance.Scale(4.5, 11) * noise / 0.14 * std::max(1.0, pitch / scene.pitch);
  AddCalcium(scene, density, chance.Between(0.045, 0.11), chance);

  if (scene.pitch < 0.04 || chance.Happens(0.7))
  {
    Coarsen(scene, chance.Happens(0.25) ? chance.Between(0.17, 0.21) : chance.Scale(0.06, 0.17), chance);
  }
  if (chance.Happens(0.4))
  {
    const double deviation = PixelNoise(scene.image) * chance.Scale(0.3, 1.2);
    AddNoise(scene, deviation, chance.Between(0, 0.6), chance);
  }
  Record(scene, 0.25, chance);
  return scene;
}

Scene
SimulatedScene(Chance & chance)
{
  const double pitch = chance.Scale(0.04, 0.11);
  const int    side = static_cast<int>(32 / pitch);
  Scene        scene{ RandomTissue(side, side, pitch, chance.Scale(0.8, 4), chance, OneThread), pitch, {}, {} };
  AddCalcium(scene, 0.5, chance.Between(0.02, 0.08), chance);

  // Direct detectors have white noise. A scintillator blurs it with the signal.
  const double blur = chance.Happens(0.5) ? 0 : chance.Between(0.3, 0.75);
  const double deviation = 0.0016 / pitch * chance.Scale(0.3, 1.7) / std::sqrt(1 + 6 * blur * blur);
  AddNoise(scene, deviation, blur, chance);
  if (chance.Happens(0.2))
  {
    Coarsen(scene, std::min(0.21, pitch * chance.Scale(1.3, 3)), chance);
  }
  Record(scene, 0.4, chance);
  return scene;
}
} // namespace microcalc
