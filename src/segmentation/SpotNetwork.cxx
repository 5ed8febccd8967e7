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
} // namespace

SpotVerdict
JudgeSpot(const SpotDescriptor & descriptor)
{
  alignas(64) std::array<float, FirstUnits>  first;
  alignas(64) std::array<float, SecondUnits> second;
  rows::RectifiedLayer(descriptor.data(), SpotInputs, SpotWeights, first.data(), FirstUnits);
  rows::RectifiedLayer(first.data(), FirstUnits, SpotWeights + SecondLayer, second.data(), SecondUnits);
  const float * last = SpotWeights + LastLayer;
  SpotVerdict   verdict{ last[2 * SecondUnits], last[2 * SecondUnits + 1] };
  for (int unit = 0; unit < SecondUnits; ++unit)
  {
    verdict.calciumLogit += second[unit] * last[2 * unit];
    verdict.vascularLogit += second[unit] * last[2 * unit + 1];
  }

  return verdict;
}
} // namespace microcalc
