#include "microcalc/detail/Bands.h"
#include "microcalc/detail/MaskAlgebra.h"
#include "microcalc/detail/Stages.h"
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
  const double factor = peak.strongerNeighbours > std::max(0.35, 2 * peak.similarNeighbours) ? 3
                        : peak.similarNeighbours >= 0.35                                     ? 1.0 / 3
                                                                                             : 1;
  return peak.probability >= std::min(factor * minProbability, std::max(minProbability, 0.5));
}

Point
NearestPixel(Point mm, Spacing spacing)
{
  return { std::round(mm.x / spacing.x), std::round(mm.y / spacing.y) };
}
} // namespace

std::vector<Calcification>
DetectCalcifications(Pixels                image,
                     Spacing               spacing,
                     const RunLengthMask & region,
                     double                minProbability,
                     const Threads &       threads)
{
  if (region.empty())
  {
    return {};
  }
  // With a margin, so that a spot at the region's edge is seen against its tissue.
  const Box               box = Widened(BoundingBox(region), 2, spacing, image.Bounds());
  const Pixels            part = image.Crop(box);
  const RunLengthMask     inside = Shifted(region, -box.left, -box.top);
  const ScaleSpace        space(part, spacing, inside, threads.Part(0, 0.5));
  const std::vector<Peak> peaks = space.Peaks(LeastPeakStrength, threads.Part(0.5, 0.7));

  const auto classified = MapBands(threads.Part(0.7, 0.9), static_cast<int>(peaks.size()), [&](int first, int last) {
    std::vector<ClassifiedPeak> batch;
    std::vector<SpotDescriptor> descriptors;
    descriptors.reserve(last - first);
    std::for_each(peaks.begin() + first, peaks.begin() + last, [&](const Peak & peak) {
      if (Contains(inside, NearestPixel(peak.position, spacing)))
      {
        if (const SpotDescriptor descriptor = DescribeSpot(space, part, spacing, peak);
            !IsOvershadowed(peak, descriptor))
        {
          batch.push_back({ peak, {} });
          descriptors.push_back(descriptor);
        }
      }
    });
    const std::vector<SpotLogits> logits = ClassifySpots(descriptors);
    for (std::size_t index = 0; index < batch.size(); ++index)
    {
      batch[index].logits = logits[index];
    }
    return batch;
  });
  const std::vector<LikelyPeak> likely = WeighInContext(Concatenated(classified));

  const auto batches = MapBands(threads.Part(0.9, 1), static_cast<int>(likely.size()), [&](int first, int last) {
    std::vector<Calcification> found;
    std::for_each(likely.begin() + first, likely.begin() + last, [&](const LikelyPeak & peak) {
      Calcification one;
      Point         at = NearestPixel(peak.peak.position, spacing);
      if (MeritsOutline(peak, minProbability))
      {
        one.pixels = Outline(space, peak.peak, peak.neighbours, spacing, part.Bounds());
        if (one.pixels.empty())
        {
          return;
        }
        const Run & middle = one.pixels[one.pixels.size() / 2];
        const int   column = (middle.begin + middle.end) / 2;
        at = Contains(one.pixels, at) ? at : Point{ 1.0 * column, 1.0 * middle.y };
      }
      one.peak = Point{ at.x + box.left, at.y + box.top };
      one.probability = static_cast<float>(peak.probability); // As a probability image holds it.
      found.push_back(std::move(one));
    });
    return found;
  });

  const std::vector<Calcification> found = Concatenated(batches);
  return LabelCalcifications(Intersection(Shifted(PixelsOf(found), box.left, box.top), region), found, spacing);
}
} // namespace microcalc
