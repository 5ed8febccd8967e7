#include "kernels/Bands.h"
#include "kernels/Statistics.h"
#include "microcalc/ShapeAlgebra.h"
#include "microcalc/Stages.h"
#include "segmentation/Outline.h"

namespace microcalc
{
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
  const Box tight = BoundingBox(region);
  const int marginX = static_cast<int>(2 / spacing.x);
  const int marginY = static_cast<int>(2 / spacing.y);
  const Box box{ std::max(0, tight.left - marginX),
                 std::max(0, tight.top - marginY),
                 std::min(image.width, tight.right + marginX),
                 std::min(image.height, tight.bottom + marginY) };

  const Shape             inside = Shifted(region, -box.left, -box.top);
  const ScaleSpace        space(image.Crop(box), spacing, inside, threads.Part(0, 0.5));
  const std::vector<Peak> peaks = space.Peaks(3, threads.Part(0.5, 0.7));

  const auto batches = MapBands(threads.Part(0.7, 1), static_cast<int>(peaks.size()), [&](int first, int last) {
    Detection found;
    for (int index = first; index < last; ++index)
    {
      const Peak & peak = peaks[index];
      if (!Contains(inside, Point{ peak.position.x / spacing.x, peak.position.y / spacing.y }))
      {
        continue;
      }
      const double probability = statistics::Logistic(1.5 * (peak.strength - 5));
      if (probability < minProbability)
      {
        continue;
      }
      Shape outline = Outline(space, peak, spacing, { 0, 0, box.Width(), box.Height() });
      outline = Shifted(std::move(outline), box.left, box.top);
      if (!outline.empty())
      {
        const Run & middle = outline[outline.size() / 2];
        found.spots.push_back({ (middle.begin + middle.end) / 2, middle.y, probability });
        found.calcifications.insert(found.calcifications.end(), outline.begin(), outline.end());
      }
    }
    return found;
  });

  Detection all;
  for (const Detection & batch : batches)
  {
    all.calcifications.insert(all.calcifications.end(), batch.calcifications.begin(), batch.calcifications.end());
    all.spots.insert(all.spots.end(), batch.spots.begin(), batch.spots.end());
  }
  all.calcifications = Intersection(Normalized(std::move(all.calcifications)), region);
  return all;
}
} // namespace microcalc
