#include "segmentation/SpotNetwork.h"

#include "kernels/Rows.h"

namespace microcalc
{
namespace
{
constexpr int FirstUnits = 128;
constexpr int SecondUnits = 32;

/** Each layer's weights, a row per input, and then its biases. scripts/fit-models writes them. */
alignas(64) constexpr float SpotWeights[] = {
#include "../../models/spots.inc"
};

constexpr int SecondLayer = (SpotInputs + 1) * FirstUnits;
constexpr int LastLayer = SecondLayer + (FirstUnits + 1) * SecondUnits;
static_assert(SpotInputs % 4 == 0);
static_assert(std::size(SpotWeights) == LastLayer + (SecondUnits + 1) * 2,
              "Refit the detector: its inputs have changed.");

SpotLogits
LogitsFrom(const float * hidden)
{
  const float * last = SpotWeights + LastLayer;
  SpotLogits    logits{ last[2 * SecondUnits], last[2 * SecondUnits + 1] };
  for (int unit = 0; unit < SecondUnits; ++unit)
  {
    logits.calciumLogit += hidden[unit] * last[2 * unit];
    logits.vascularLogit += hidden[unit] * last[2 * unit + 1];
  }
  return logits;
}
} // namespace

std::vector<SpotLogits>
ClassifySpots(const std::vector<SpotDescriptor> & descriptors)
{
  alignas(64) float       first[rows::LayerBatch * FirstUnits];
  alignas(64) float       second[rows::LayerBatch * SecondUnits];
  std::vector<SpotLogits> logits;
  while (logits.size() < descriptors.size())
  {
    const float * inputs[rows::LayerBatch];
    const float * hidden[rows::LayerBatch];
    for (int example = 0; example < rows::LayerBatch; ++example)
    {
      // The last descriptor fills up a short batch.
      inputs[example] = descriptors[std::min(logits.size() + example, descriptors.size() - 1)].data();
      hidden[example] = first + example * FirstUnits;
    }
    rows::RectifiedLayer(inputs, SpotInputs, SpotWeights, first, FirstUnits);
    rows::RectifiedLayer(hidden, FirstUnits, SpotWeights + SecondLayer, second, SecondUnits);
    for (int example = 0; example < rows::LayerBatch; ++example)
    {
      logits.push_back(LogitsFrom(second + example * SecondUnits));
    }
  }
  logits.resize(descriptors.size());
  return logits;
}
} // namespace microcalc
