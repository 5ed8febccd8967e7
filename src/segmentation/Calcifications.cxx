#include "microcalc/detail/MaskAlgebra.h"
#include "microcalc/detail/Stages.h"

namespace microcalc
{
std::vector<Calcification>
LabelCalcifications(const RunLengthMask & outlines, const std::vector<Calcification> & peaks, Spacing spacing)
{
  std::vector<Calcification> all;
  for (RunLengthMask & component : ConnectedComponents(outlines))
  {
    all.push_back(MeasureCalcification(std::move(component), spacing));
  }
  const Labelling labelling = peaks.empty() ? Labelling() : Label(outlines);
  for (const Calcification & given : peaks)
  {
    if (!given.peak)
    {
      continue;
    }
    const auto      x = static_cast<int>(given.peak->x);
    const auto      y = static_cast<int>(given.peak->y);
    const Run *     run = RunAt(outlines, x, y);
    Calcification & one = run != nullptr ? all[labelling.objectOfRun[run - outlines.data()]]
                                         : all.emplace_back(MeasureCalcification({ { y, x, x + 1 } }, spacing));
    // Only the likeliest stands for an outline. Were that dropped later, the others would pass for a cluster.
    if (!one.peak || given.probability > one.probability)
    {
      one.peak = given.peak;
      one.probability = given.probability;
      one.kind = run != nullptr ? one.kind : CalcificationKind::Faint;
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
  std::vector<Calcification> peaks(outlines.size());
  for (std::size_t index = 0; index < peaks.size(); ++index)
  {
    const Run &   run = outlines[index];
    const float * highest = std::max_element(probabilities.Row(run.y) + run.begin, probabilities.Row(run.y) + run.end);
    peaks[index].peak = Point{ static_cast<double>(highest - probabilities.Row(run.y)), 1.0 * run.y };
    peaks[index].probability = std::min(1.0F, *highest);
  }
  return LabelCalcifications(outlines, peaks, spacing);
}
} // namespace microcalc
