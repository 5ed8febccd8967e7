#include "microcalc/detail/MaskAlgebra.h"
#include "microcalc/detail/Stages.h"

namespace microcalc
{
std::vector<Calcification>
LabelCalcifications(const RunLengthMask & outlines, const std::vector<Calcification> & known, Spacing spacing)
{
  std::vector<Calcification> all;
  for (RunLengthMask & component : ConnectedComponents(outlines))
  {
    all.push_back(MeasureCalcification(std::move(component), spacing));
  }
  const Labelling labelling = known.empty() ? Labelling() : Label(outlines);
  for (const Calcification & given : known)
  {
    if (!given.isDetected)
    {
      continue;
    }
    const Run * run = nullptr;
    for (auto own = given.pixels.begin(); own != given.pixels.end() && run == nullptr; ++own)
    {
      for (int x = own->begin; x < own->end && run == nullptr; ++x)
      {
        run = RunAt(outlines, x, own->y);
      }
    }
    Calcification & one = run != nullptr ? all[labelling.objectOfRun[run - outlines.data()]]
                                         : all.emplace_back(MeasureCalcification(given.pixels, spacing));
    if (!one.isDetected || given.probability > one.probability)
    {
      one.probability = given.probability;
      one.kind = given.kind;
      one.isDetected = true;
      one.isKept = run != nullptr;
    }
  }
  return all;
}

std::vector<Calcification>
ThresholdProbabilities(Pixels probabilities, double threshold, Spacing spacing)
{
  RunLengthMask             outlines;
  std::vector<std::uint8_t> flags(probabilities.width);
  for (int y = 0; y < probabilities.height; ++y)
  {
    std::transform(probabilities.Row(y),
                   probabilities.Row(y) + probabilities.width,
                   flags.begin(),
                   [threshold](float value) { return value >= threshold; });
    AppendNonZero(flags.data(), probabilities.width, y, outlines);
  }
  std::vector<Calcification> all = LabelCalcifications(outlines, {}, spacing);
  for (Calcification & one : all)
  {
    float highest = 0;
    for (const Run & run : one.pixels)
    {
      highest =
        std::max(highest, *std::max_element(probabilities.Row(run.y) + run.begin, probabilities.Row(run.y) + run.end));
    }
    one.probability = std::min(1.0F, highest);
    one.isDetected = true;
  }
  return all;
}
} // namespace microcalc
