#include "Scene.h"

#include "kernels/Convolution.h"
#include "microcalc/Reading.h"
#include "microcalc/detail/ItkBridge.h"
#include "microcalc/detail/MaskAlgebra.h"
#include "microcalc/detail/Stages.h"
#include "segmentation/LocalContrast.h"
#include "segmentation/Grouping.h"
#include "segmentation/Calibration.h"

#include <iostream>
#include <numeric>
#include <iterator>
#include <sstream>

namespace
{
using namespace microcalc;

constexpr double      CropPitchMm = 0.05;
constexpr int         Side = 192;
constexpr std::size_t UnseenSeeds = 1000000;
constexpr std::size_t HardSeeds = 2000000;
/** Deposits that are weaker than this are neither required nor held against the network. */
constexpr double LeastStrength = 2.5;

/** A record of the output. fit_detector.py has the same layout. */
struct Sample
{
  float        pixelSize;
  float        isExact;
  std::int16_t contrast[Side][Side]; ///< With the next, in 2048ths.
  std::int16_t curvature[Side][Side];
  std::uint8_t object[Side][Side]; ///< Tells neighbours apart. 0 outside them, and in arteries.
  std::uint8_t cover[Side][Side];  ///< In 255ths.
  std::uint8_t kind[Side][Side];   ///< 0, or 1 more than a CalcificationKind.
  std::uint8_t weight[Side][Side]; ///< In 32nds.
};

void
Label(Sample & sample, const Layer & grid, const Deposit & deposit, double strength, std::uint8_t number)
{
  const Layer   outline{ Blurred(deposit.silhouette, 0.075 / deposit.thickness.pitch, Threads(1)),
                         deposit.thickness.pitch,
                         deposit.thickness.origin };
  const Plane & values = outline.values;
  const float   top = *std::max_element(values.Row(0), values.Row(values.height)) + 1e-6F;
  const double  cells =
    std::accumulate(values.Row(0), values.Row(values.height), 0.0) / top * std::pow(outline.pitch / grid.pitch, 2);
  const bool  vascular = deposit.kind == CalcificationKind::Vascular;
  const Point from = grid.Index(outline.origin);
  const Point to = grid.Index(outline.Position(values.width, values.height));
  for (int y = std::max<int>(0, std::ceil(from.y)); y < std::min<double>(Side, to.y); ++y)
  {
    for (int x = std::max<int>(0, std::ceil(from.x)); x < std::min<double>(Side, to.x); ++x)
    {
      const float share = outline.At(grid.Position(x, y)) / top;
      const auto  cover = static_cast<std::uint8_t>(255 * std::clamp(4 * (share - 0.33F), 0.0F, 1.0F));
      if (share < 0.12F || sample.weight[y][x] == 0)
      {
        continue;
      }
      if (strength < LeastStrength || (vascular && cover < 128))
      {
        sample.weight[y][x] = sample.kind[y][x] == 0 ? 0 : sample.weight[y][x];
      }
      else if (sample.kind[y][x] != 0 && sample.kind[y][x] != 1 + static_cast<int>(CalcificationKind::Vascular))
      {
        // Where two neighbours meet, a gap keeps them apart.
        sample.cover[y][x] = sample.object[y][x] = 0;
        sample.weight[y][x] = 96;
      }
      else
      {
        // Small objects count for more than their area.
        sample.cover[y][x] = cover;
        sample.object[y][x] = vascular || cover < 128 ? 0 : number;
        sample.kind[y][x] = 1 + static_cast<int>(deposit.kind);
        sample.weight[y][x] = static_cast<std::uint8_t>(32 * std::clamp(2.5 * std::pow(cells, -0.3), 0.35, 1.2));
      }
    }
  }
}

Plane
Enhanced(Pixels image)
{
  const SegmentationSettings usual;
  Plane                      enhanced(image.width, image.height);
  Enhance(
    image, Filled(image.Bounds()), { usual.weight, usual.weight, usual.weight }, usual.levels, enhanced, Threads(1));
  return enhanced;
}

void
Fill(Sample & sample, const Scene & scene)
{
  const Spacing      spacing{ scene.pitch, scene.pitch };
  const NetworkInput input = LocalContrast(Enhanced(scene.image), spacing, scene.region, Threads(1));
  const Layer &      contrast = input.contrast;

  sample = { PixelSizeInput(spacing), scene.isExact ? 1.0F : 0.0F, {}, {}, {}, {}, {}, {} };
  for (int y = 0; y < std::min(Side, contrast.values.height); ++y)
  {
    for (int x = 0; x < std::min(Side, contrast.values.width); ++x)
    {
      const Point at = contrast.Position(x, y);
      sample.contrast[y][x] = static_cast<std::int16_t>(std::lround(2048 * contrast.values.Row(y)[x]));
      sample.curvature[y][x] = static_cast<std::int16_t>(std::lround(2048 * input.curvature.Row(y)[x]));
      sample.weight[y][x] = Contains(scene.region, Point{ at.x / scene.pitch, at.y / scene.pitch }) ? 32 : 0;
    }
  }
  for (std::size_t index = 0; index < scene.deposits.size(); ++index)
  {
    Label(sample, contrast, scene.deposits[index], scene.strengths[index], 1 + index % 255);
  }
}

/** The widest of three, since a small one has to be repeated to fill a scene. */
Pixels
LargeCrop(const std::vector<Mammogram> & crops, RandomSampler & random)
{
  const auto any = [&] { return Pixels(ViewOf(*crops[random.Below(crops.size())].image)); };
  return std::max({ any(), any(), any() }, [](Pixels a, Pixels b) { return a.width < b.width; });
}

std::vector<Mammogram>
ReadCrops(const std::vector<std::string> & files)
{
  std::vector<Mammogram> crops(files.size());
  Threads().For(files.size(), [&](std::size_t index) {
    crops[index] = ReadMammogram(files[index], { Spacing{ CropPitchMm, CropPitchMm } });
  });
  return crops;
}

/** Of a set named "simulated", "hard" or "real". */
Scene
NumberedScene(std::size_t number, const std::string & set, const std::vector<Mammogram> & crops)
{
  const bool    hard = set == "hard";
  RandomSampler random = RandomSampler(hard ? HardSeeds + number : number).Fork();
  if (set == "real")
  {
    return RealScene(ViewOf(*crops[number % crops.size()].image), CropPitchMm, random);
  }
  const Pixels crop = LargeCrop(crops, random);
  return number % 2 == 0 ? SimulatedScene(hard, random) : SceneOnTissue(crop, CropPitchMm, hard, random);
}

void
WriteSamples(const std::string & set, std::size_t count, const std::vector<Mammogram> & crops)
{
  constexpr std::size_t batch = 256;
  for (std::size_t first = 0; first < count; first += batch)
  {
    std::vector<Sample> samples(std::min(batch, count - first));
    Threads().For(samples.size(),
                  [&](std::size_t index) { Fill(samples[index], NumberedScene(first + index, set, crops)); });
    std::cout.write(reinterpret_cast<const char *>(samples.data()),
                    static_cast<std::streamsize>(sizeof(Sample) * samples.size()));
  }
}

/** A line for each object: how many deposits its scene has, whether it is one of them, and its inputs. */
std::string
DescribeScene(const Scene & scene)
{
  const CalciumMap             map(Enhanced(scene.image), { scene.pitch, scene.pitch }, scene.region, Threads(1));
  const std::vector<MapObject> objects = SeparateObjects(map);
  const std::vector<CalibrationInputs> inputs = DescribeObjects(objects);
  RunLengthMask                        calcium;
  for (const Deposit & deposit : scene.deposits)
  {
    for (std::ptrdiff_t cell = 0; cell < deposit.silhouette.height * deposit.silhouette.stride; ++cell)
    {
      const auto [y, x] = std::div(static_cast<int>(cell), deposit.silhouette.width);
      const Point mm = deposit.thickness.Position(x, y);
      const Point at = map.CellOf({ mm.x / scene.pitch, mm.y / scene.pitch });
      const Run   run{ static_cast<int>(std::lround(at.y)), static_cast<int>(at.x), static_cast<int>(at.x) + 2 };
      calcium.insert(calcium.end(), deposit.silhouette.data[cell] > 0 ? 1 : 0, run);
    }
  }
  calcium = Normalized(std::move(calcium));
  std::ostringstream text;
  for (std::size_t index = 0; index < objects.size(); ++index)
  {
    const bool isDeposit = !Intersection(objects[index].cells, calcium).empty();
    if (!isDeposit && !scene.isExact && objects[index].peak > 2)
    {
      continue; // What is plainly calcium in real tissue probably is.
    }
    text << scene.deposits.size() << ',' << isDeposit;
    std::for_each(inputs[index].begin(), inputs[index].end(), [&](double input) { text << ',' << input; });
    text << '\n';
  }
  return text.str();
}

void
WriteObjects(std::size_t count, const std::vector<Mammogram> & crops)
{
  std::vector<std::string> lines(count);
  Threads().For(count, [&](std::size_t index) {
    lines[index] = DescribeScene(NumberedScene(UnseenSeeds + index, "simulated", crops));
  });
  std::copy(lines.begin(), lines.end(), std::ostream_iterator<std::string>(std::cout));
}

void
WriteGroups(Spacing spacing, const std::vector<std::string> & files)
{
  std::vector<std::vector<ConfidenceInputs>> groups(files.size());
  Threads().For(files.size(), [&](std::size_t index) {
    const Plane         image = Enhanced(ViewOf(*ReadMammogram(files[index], { spacing }).image));
    const RunLengthMask region = FindBreast(image, spacing, DefaultSkinMarginMm, Threads(1)).searched;
    groups[index] =
      DescribeGroups(DetectCalcifications(image, spacing, region, DefaultMinProbability, Threads(1)), spacing);
  });
  for (std::size_t index = 0; index < files.size(); ++index)
  {
    for (const ConfidenceInputs & inputs : groups[index])
    {
      std::cout << index;
      std::for_each(inputs.begin(), inputs.end(), [](double input) { std::cout << ',' << input; });
      std::cout << '\n';
    }
  }
}
} // namespace

int
main(int argc, char ** argv)
{
  if (argc < 4)
  {
    std::cerr
      << "Usage: detector-samples simulated|hard|real COUNT CROP...\n"
      << "Writes the network's input for squares of 19 mm to stdout. The crops have pixels of 50 um. Simulated\n"
      << "squares come with their ground truth, and some lie on the crops. Real ones take the crops in turn.\n"
      << "\nUsage: detector-samples objects COUNT CROP...\n"
      << "Writes a line for each object found in new simulated squares, with what its probability depends on.\n"
      << "\nUsage: detector-samples groups PIXEL_MM CROP...\n"
      << "Writes a line for each group of calcifications: its crop's number, and what its confidence depends on.\n";
    return 2;
  }
  try
  {
    if (const std::string what = argv[1]; what == "groups")
    {
      WriteGroups({ std::stod(argv[2]), std::stod(argv[2]) }, { argv + 3, argv + argc });
    }
    else if (what == "objects")
    {
      WriteObjects(std::stoul(argv[2]), ReadCrops({ argv + 3, argv + argc }));
    }
    else
    {
      WriteSamples(what, std::stoul(argv[2]), ReadCrops({ argv + 3, argv + argc }));
    }
  }
  catch (const std::exception & error)
  {
    std::cerr << "detector-samples: " << error.what() << '\n';
    return 1;
  }
  return 0;
}
