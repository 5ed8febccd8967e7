#include "segmentation/Network.h"

#include <gtest/gtest.h>

namespace
{
/** In 2048ths: the two planes of an input, and then for each block PyTorch's logits of calcium and of the kinds. */
constexpr int PyTorchReference[] = {
#include "NetworkReference.inc"
};

TEST(Network, GivesWhatPyTorchGives)
{
  using microcalc::LabelledBlock;
  constexpr int           width = 60;
  constexpr int           height = 45;
  constexpr int           cells = LabelledBlock::Side * LabelledBlock::Side;
  microcalc::NetworkInput input;
  input.contrast.values = microcalc::Plane(width, height);
  input.curvature = microcalc::Plane(width, height);
  const int * next = PyTorchReference;
  for (float * plane : { input.contrast.values.data, input.curvature.data })
  {
    std::generate_n(plane, width * height, [&] { return static_cast<float>(*next++) / 2048; });
  }
  ASSERT_EQ(std::end(PyTorchReference) - next, 12 * 2 * cells);

  const std::vector<LabelledBlock> blocks =
    microcalc::RunNetwork(std::move(input), 0.5, false, false, microcalc::Threads(2));
  ASSERT_GE(blocks.size(), 6U);
  for (int place = 0; place < 12; ++place, next += 2 * cells)
  {
    const auto block = std::find_if(blocks.begin(), blocks.end(), [&](const LabelledBlock & one) {
      return one.left == place % 4 * LabelledBlock::Side && one.top == place / 4 * LabelledBlock::Side;
    });
    if (block == blocks.end())
    {
      EXPECT_LT(*std::max_element(next, next + cells), 0) << "The first stage left out calcium in block " << place;
      continue;
    }
    // The stored weights are rounded.
    for (int cell = 0; cell < cells; ++cell)
    {
      ASSERT_NEAR(block->calcium[cell / 16][cell % 16], next[cell] / 2048.0, 0.05) << place << ", " << cell;
      ASSERT_NEAR(block->kinds[cell / 32][cell / 4 % 8][cell % 4], next[cells + cell] / 2048.0, 0.05)
        << place << ", " << cell;
    }
  }
}
} // namespace
