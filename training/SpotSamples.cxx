#include "Scene.h"

#include "microcalc/detail/ItkBridge.h"
#include "microcalc/Reading.h"
#include "microcalc/detail/Stages.h"
#include "segmentation/SpotDescriptor.h"

#include <iostream>

namespace
{
using namespace microcalc;

constexpr double CropPitchMm = 0.05;
/** Most peaks are weak noise. This share of them is kept, and weighted up. */
constexpr double WeakShare = 0.2;
constexpr double WeakStrength = 2.7;

/** The distance from a particle's centre in units of its radius, widened by the error in a peak's position. */
double
Remoteness(const Particle & particle, Point at, double slack)
{
  const Point  offset{ at.x - particle.centre.x, at.y - particle.centre.y };
  const double along = offset.x * std::cos(particle.angle) + offset.y * std::sin(particle.angle);
  const double across = offset.y * std::cos(particle.angle) - offset.x * std::sin(particle.angle);
  return std::hypot(along / (particle.length / 2 + slack), across / (particle.width / 2 + slack));
}

/** A record for each peak, as the detector would find it: its label, its weight and its descriptor. The label is 1
 * for a calcification, 2 for calcium in an artery, and else 0. */
std::vector<float>
SamplesOf(const Scene & scene, RandomSampler & random)
{
  const Threads              threads(1);
  const SegmentationSettings usual;
  const Spacing              spacing{ scene.pitch, scene.pitch };
  const RunLengthMask        all = Filled(scene.image.Bounds());
  const Plane                enhanced(scene.image.width, scene.image.height);
  Enhance(scene.image, all, { usual.weight, usual.weight, usual.weight }, usual.levels, enhanced, threads);

  const ScaleSpace   space(enhanced, spacing, all, threads);
  std::vector<float> records;
  for (const Peak & peak : space.Peaks(LeastPeakStrength, threads))
  {
    const auto holds = [&](const Particle & particle) {
      return Remoteness(particle, peak.position, 0.05 + 0.3 * scene.pitch) <= 1;
    };
    const auto under = std::find_if(scene.calcifications.begin(), scene.calcifications.end(), holds);
    const bool free = under != scene.calcifications.end();
    const bool vascular = !free && std::any_of(scene.plaques.begin(), scene.plaques.end(), holds);
    // A coarse calcification needs only its strong peaks. Its weak ones would teach that noise near an edge is calcium.
    const bool   moot = free && under->width > 1 && peak.strength < 3.5;
    const double share = moot ? 0 : free || vascular || peak.strength > WeakStrength ? 1 : WeakShare;
    if (random.Happens(share))
    {
      const SpotDescriptor descriptor = DescribeSpot(space, enhanced, spacing, peak);
      records.insert(records.end(), { free ? 1.0F : vascular ? 2.0F : 0.0F, static_cast<float>(1 / share) });
      records.insert(records.end(), descriptor.begin(), descriptor.end());
    }
  }
  return records;
}

Pixels
RandomWindow(const std::vector<Mammogram> & tissues, RandomSampler & random)
{
  constexpr int side = 640;
  const Pixels  crop = ViewOf(*tissues[random.Below(tissues.size())].image);
  const int     left = random.Count(0, std::max(0, crop.width - side));
  const int     top = random.Count(0, std::max(0, crop.height - side));
  return crop.Crop({ left, top, std::min(crop.width, left + side), std::min(crop.height, top + side) });
}

void
WriteSamples(std::size_t scenes, const std::vector<std::string> & crops)
{
  std::vector<Mammogram> tissues;
  tissues.reserve(crops.size());
  for (const std::string & crop : crops)
  {
    tissues.push_back(ReadMammogram(crop, { Spacing{ CropPitchMm, CropPitchMm } }));
  }
  std::vector<std::vector<float>> records(scenes);
  Threads().For(scenes, [&](std::size_t number) {
    RandomSampler random = RandomSampler(number).Fork();
    const Scene   scene =
      number % 3 == 0 ? SimulatedScene(random) : SceneOnTissue(RandomWindow(tissues, random), CropPitchMm, random);
    records[number] = SamplesOf(scene, random);
  });
  const auto write = [](const std::vector<float> & floats) {
    std::cout.write(reinterpret_cast<const char *>(floats.data()),
                    static_cast<std::streamsize>(sizeof(float) * floats.size()));
  };
  write({ SpotInputs });
  std::for_each(records.begin(), records.end(), write);
}
} // namespace

int
main(int argc, char ** argv)
{
  if (argc < 3)
  {
    std::cerr << "Usage: spot-samples SCENES CROP...\n"
              << "Adds simulated calcium to crops of tissue at 50 um, and writes floats to stdout: the length of a\n"
              << "descriptor, and then for each peak its label, its weight and its descriptor.\n";
    return 2;
  }
  try
  {
    WriteSamples(std::stoul(argv[1]), { argv + 2, argv + argc });
  }
  catch (const std::exception & error)
  {
    std::cerr << "spot-samples: " << error.what() << '\n';
    return 1;
  }
  return 0;
}
