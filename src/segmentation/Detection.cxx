#include "kernels/Statistics.h"
#include "microcalc/detail/Bands.h"
#include "microcalc/detail/MaskAlgebra.h"
#include "microcalc/detail/Stages.h"
#include "segmentation/Arteries.h"
#include "segmentation/Outline.h"
#include "segmentation/Calibration.h"
#include "kernels/PointGrid.h"

#include <map>

namespace microcalc
{
namespace
{
KindProbabilities
MeanKinds(const CalciumMap & map, const RunLengthMask & cells)
{
  KindProbabilities mean{};
  const auto        count = static_cast<double>(Area(cells));
  for (const Run & run : cells)
  {
    for (int x = run.begin; x < run.end; ++x)
    {
      const auto &      logits = map.Kinds(x, run.y);
      const float       highest = *std::max_element(logits.begin(), logits.end());
      KindProbabilities odds{};
      std::transform(
        logits.begin(), logits.end(), odds.begin(), [&](float logit) { return std::exp(logit - highest); });
      const double sum = std::accumulate(odds.begin(), odds.end(), 0.0);
      std::transform(odds.begin(), odds.end(), mean.begin(), mean.begin(), [&](double own, double before) {
        return before + own / sum / count;
      });
    }
  }
  return mean;
}

/** One calcification, or the specks of a dense cluster that the network has run together. Those whose centres lie
 * outside the region are left out. */
void
AddOutlined(Pixels                   image,
            Spacing                  spacing,
            const RunLengthMask &    region,
            const CalciumMap &       map,
            const MapObject &        object,
            double                   probability,
            std::vector<Detection> & detections)
{
  Detection one;
  one.kinds = MeanKinds(map, object.cells);
  one.peak = object.peak;
  one.calcification.probability = probability;
  const bool                 isSolid = one.Of(CalcificationKind::Speck) + one.Of(CalcificationKind::Rod) > 0.5;
  const RunLengthMask        whole = Outline(image, spacing, map, object.cells, object.level, isSolid);
  std::vector<RunLengthMask> parts =
    one.Of(CalcificationKind::Vascular) < 0.5 ? SeparateSpecks(image, spacing, whole) : std::vector<RunLengthMask>();
  if (parts.empty())
  {
    parts.push_back(whole);
  }
  else
  {
    one.kinds = { 1, 0, 0, 0 };
  }
  for (const RunLengthMask & pixels : parts)
  {
    if (!pixels.empty() && Contains(region, Centroid(pixels)))
    {
      const RunLengthMask rows = RunsOfRows(region, pixels.front().y, pixels.back().y + 1);
      one.calcification.pixels = LargestComponent(Intersection(pixels, rows));
      detections.push_back(one);
    }
  }
}

void
RemoveEmpty(std::vector<Detection> & detections)
{
  const auto isEmpty = [](const Detection & one) { return one.calcification.pixels.empty(); };
  detections.erase(std::remove_if(detections.begin(), detections.end(), isEmpty), detections.end());
}

/** The network's, unless the outline is too small or too round to be that. */
CalcificationKind
KindOf(const Detection & one)
{
  const Calcification & own = one.calcification;
  if (one.Of(CalcificationKind::Coarse) > 0.5 && own.areaMm2 > 0.4)
  {
    return CalcificationKind::Coarse;
  }
  const bool isLong = own.lengthMm >= 0.5 && own.lengthMm * own.lengthMm > 2 * own.areaMm2;
  return isLong && one.Of(CalcificationKind::Rod) > 0.3 ? CalcificationKind::Rod : own.kind;
}

/** Where outlines touch, the likelier keeps its pixels, so that each calcification is one connected component. */
void
KeepApart(std::vector<Detection> & detections)
{
  RunLengthMask all;
  for (const Detection & one : detections)
  {
    all.insert(all.end(), one.calcification.pixels.begin(), one.calcification.pixels.end());
  }
  all = Normalized(std::move(all));
  const Labelling                                       labelling = Label(all);
  std::map<std::uint32_t, std::vector<Calcification *>> touching;
  for (Detection & one : detections)
  {
    const Run & first = one.calcification.pixels.front();
    touching[labelling.objectOfRun[RunAt(all, first.begin, first.y) - all.data()]].push_back(&one.calcification);
  }
  for (auto & [label, group] : touching)
  {
    std::stable_sort(group.begin(), group.end(), [](auto * a, auto * b) { return a->probability > b->probability; });
    RunLengthMask taken = group.front()->pixels;
    std::for_each(group.begin() + 1, group.end(), [&](Calcification * one) {
      one->pixels = LargestComponent(Difference(one->pixels, Dilated(taken, 1.5, 1.5)));
      taken = Union(std::move(taken), one->pixels);
    });
  }
  RemoveEmpty(detections);
}

/** A doubtful speck beside three plain ones would only distort the description of their cluster. */
std::vector<bool>
FarLessLikelyThanNeighbours(const std::vector<Detection> & detections, Spacing spacing)
{
  constexpr double         reachMm = 10;
  const std::vector<Point> positions = PositionsMm(detections, spacing);
  const PointGrid          grid(positions, { reachMm, reachMm });
  std::vector<bool>        doubtful;
  for (std::size_t index = 0; index < detections.size(); ++index)
  {
    int likelier = 0;
    grid.ForEachNear(positions[index], [&](std::size_t other) {
      const Detection & one = detections[index];
      const bool        isLikelier = detections[other].calcification.probability > 3 * one.calcification.probability ||
                                     (one.peak < 1.5F && detections[other].peak > one.peak + 4);
      likelier += isLikelier && Distance(positions[index], positions[other]) < reachMm ? 1 : 0;
    });
    doubtful.push_back(likelier >= 3);
  }
  return doubtful;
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
  const CalciumMap                     map(image, spacing, region, threads.Part(0, 0.9));
  const std::vector<MapObject>         objects = SeparateObjects(map);
  const std::vector<CalibrationInputs> inputs = DescribeObjects(objects);
  std::vector<Detection>               detections =
    Concatenated(MapBands(threads.Part(0.9, 1), static_cast<int>(objects.size()), [&](int first, int last) {
      std::vector<Detection> batch;
      for (int index = first; index < last; ++index)
      {
        // In single precision, as a probability image holds it.
        const auto probability = static_cast<float>(CalibratedProbability(inputs[index]));
        if (probability >= std::min(minProbability, LeastListedProbability))
        {
          AddOutlined(image, spacing, region, map, objects[index], probability, batch);
        }
      }
      return batch;
    }));
  RemoveEmpty(detections);
  KeepApart(detections);
  for (Detection & one : detections)
  {
    const double probability = one.calcification.probability;
    one.calcification = MeasureCalcification(std::move(one.calcification.pixels), spacing);
    one.calcification.probability = probability;
    one.calcification.isDetected = true;
    one.calcification.kind = KindOf(one);
  }
  MarkArteries(detections, spacing);

  const std::vector<bool>    doubtful = FarLessLikelyThanNeighbours(detections, spacing);
  std::vector<Calcification> found;
  found.reserve(detections.size());
  for (Detection & one : detections)
  {
    Calcification & own = one.calcification;
    own.isKept =
      own.probability >= minProbability && own.kind != CalcificationKind::Vascular && !doubtful[found.size()];
    found.push_back(std::move(own));
  }
  return found;
}
} // namespace microcalc
