#include "microcalc/Bands.h"
#include "microcalc/ShapeAlgebra.h"
#include "microcalc/Stages.h"
#include "segmentation/Outline.h"
#include "segmentation/SpotContext.h"

#include <cmath>

namespace microcalc
{
namespace
{
/** Among its like, a spot that is a third as likely is outlined too. Among far stronger ones, it must be likelier. */
bool
MeritsOutline(const LikelyPeak & peak, double minProbability)
{
  const double factor = peak.outshone > std::max(0.35, 2 * peak.company) ? 3 : peak.company >= 0.35 ? 1.0 / 3 : 1;
  return peak.probability >= std::min(factor * minProbability, std::max(minProbability, 0.5));
}

Spot
SpotAt(Point mm, Spacing spacing, double probability = 0)
{
  return { static_cast<int>(std::lround(mm.x / spacing.x)),
           static_cast<int>(std::lround(mm.y / spacing.y)),
           probability };
}

/** The likeliest spot stands for its calcification. Were the outline dropped later, the rest would pass for a cluster.
 */
std::vector<Spot>
OneToAnObject(const Detection & detection)
{
  const Shape &     runs = detection.calcifications;
  const Labelling   labelling = Label(runs);
  std::vector<Spot> spots(labelling.objects);
  for (const Spot & spot : detection.spots)
  {
    const Run * run = RunAt(runs, spot.x, spot.y);
    Spot &      best = run != nullptr ? spots[labelling.objectOfRun[run - runs.data()]] : spots.emplace_back();
    best = spot.probability > best.probability ? spot : best;
  }
  spots.erase(std::remove_if(spots.begin(), spots.end(), [](const Spot & spot) { return spot.probability == 0; }),
              spots.end());
  return spots;
}
} // namespace

Detection
DetectCalcifications(Pixels          image,
                     Spacing         spacing,
                     const Shape &   region,
                     double          minProbability,
                     const Threads & threads)
{
  if (region.empty())
  {
    return {};
  }
  // With a margin, so that a spot at the region's edge is seen against its tissue.
  const Box               box = Widened(BoundingBox(region), 2, spacing, image.Bounds());
  const Pixels            part = image.Crop(box);
  const Shape             inside = Shifted(region, -box.left, -box.top);
  const ScaleSpace        space(part, spacing, inside, threads.Part(0, 0.5));
  const std::vector<Peak> peaks = space.Peaks(LeastPeakStrength, threads.Part(0.5, 0.7));

  const auto judged = MapBands(threads.Part(0.7, 0.9), static_cast<int>(peaks.size()), [&](int first, int last) {
    std::vector<JudgedPeak>     batch;
    std::vector<SpotDescriptor> descriptors;
    descriptors.reserve(last - first);
    std::for_each(peaks.begin() + first, peaks.begin() + last, [&](const Peak & peak) {
      if (const Spot spot = SpotAt(peak.position, spacing); Contains(inside, spot.x, spot.y))
      {
        if (const SpotDescriptor descriptor = DescribeSpot(space, part, spacing, peak);
            !IsOvershadowed(peak, descriptor))
        {
          batch.push_back({ peak, {} });
          descriptors.push_back(descriptor);
        }
      }
    });
    const std::vector<SpotVerdict> verdicts = JudgeSpots(descriptors);
    for (std::size_t index = 0; index < batch.size(); ++index)
    {
      batch[index].verdict = verdicts[index];
    }
    return batch;
  });
  const std::vector<LikelyPeak> likely = WeighInContext(Concatenated(judged));

  const auto batches = MapBands(threads.Part(0.9, 1), static_cast<int>(likely.size()), [&](int first, int last) {
    Detection found;
    std::for_each(likely.begin() + first, likely.begin() + last, [&](const LikelyPeak & peak) {
      Spot spot = SpotAt(peak.peak.position, spacing, peak.probability);
      if (MeritsOutline(peak, minProbability))
      {
        const Shape outline = Outline(space, peak.peak, peak.neighbours, spacing, part.Bounds());
        if (outline.empty())
        {
          return;
        }
        if (!Contains(outline, spot.x, spot.y))
        {
          const Run & middle = outline[outline.size() / 2];
          spot = { (middle.begin + middle.end) / 2, middle.y, spot.probability };
        }
        found.calcifications.insert(found.calcifications.end(), outline.begin(), outline.end());
      }
      found.spots.push_back({ spot.x + box.left, spot.y + box.top, spot.probability });
    });
    return found;
  });

  Detection all;
  for (const Detection & batch : batches)
  {
    all.calcifications.insert(all.calcifications.end(), batch.calcifications.begin(), batch.calcifications.end());
    all.spots.insert(all.spots.end(), batch.spots.begin(), batch.spots.end());
  }
  all.calcifications = Intersection(Shifted(Normalized(std::move(all.calcifications)), box.left, box.top), region);
  all.spots = OneToAnObject(all);
  return all;
}
} // namespace microcalc
