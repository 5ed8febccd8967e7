#include "Images.h"

#include "itkBicubicBackgroundSubtractionImageFilter.h"
#include "itkMicrocalcificationSegmentationImageFilter.h"

#include <gtest/gtest.h>

namespace
{
using namespace images;
using microcalc::RunLengthMask;
using microcalc::RunsOf;
using Enhancement = itk::DWTEnhancementImageFilter<Float, Float>;
using Subtraction = itk::BicubicBackgroundSubtractionImageFilter<Float, Float>;
using Percentile = itk::PercentileCandidateImageFilter<Float, Binary>;
using Blocks = itk::ClusterBlockImageFilter<Binary, Binary>;

TEST(Enhancement, WeightZeroReturnsTheInput)
{
  const auto input = Tissue(97, 61, { 0.1, 0.1 }, Twelve());
  EXPECT_EQ(Values(*Through<Enhancement>(input, [](auto & filter) { filter.SetWeight(0); })), Values(*input));
}

TEST(Enhancement, ScalesEachOrientationByItsOwnWeight)
{
  // Stripes and checks at the highest frequency lie wholly in one band of the first level.
  const auto pattern = [](double horizontal, double vertical, double diagonal) {
    return Make(41, 38, 0.1, [=](int x, int y) {
      return 100 + horizontal * (y % 2 * 2 - 1) + vertical * (x % 2 * 2 - 1) + diagonal * ((x + y) % 2 * 2 - 1);
    });
  };
  const auto actual = Values(*Through<Enhancement>(pattern(10, 20, 30), [](auto & filter) {
    filter.SetHorizontalWeight(0.5);
    filter.SetVerticalWeight(0.25);
    filter.SetDiagonalWeight(0.1);
  }));
  const auto expected = Values(*pattern(15, 25, 33));
  for (std::size_t pixel = 0; pixel < actual.size(); ++pixel)
  {
    ASSERT_NEAR(actual[pixel], expected[pixel], 1e-3);
  }
}

TEST(Enhancement, SharpnessOfAChessboardFollowsFromTheDefinition)
{
  // Greys of 127.5 either way of the middle, under two high-pass filters of gain root 2.
  const auto filter = Enhancement::New();
  filter->SetInput(Make(32, 32, 0.1, [](int x, int y) { return (x + y) % 2 * 9; }));
  filter->MeasureSharpnessOn();
  filter->Update();
  EXPECT_NEAR(filter->GetInputSharpness(), 4 * 0.8 * std::log10(1 + 255.0 * 255), 1e-4);
  EXPECT_NEAR(filter->GetOutputSharpness(), 4 * 0.8 * std::log10(1 + 1.21 * 255 * 255), 1e-4);
}

TEST(Enhancement, ChoosesTheWeightForAnIncreaseUpToTheCap)
{
  const auto filter = Enhancement::New();
  filter->SetInput(Tissue(90, 90, { 0.1, 0.1 }, Twelve()));
  filter->SetSharpnessIncrease(1);
  filter->Update();
  EXPECT_NEAR(filter->GetOutputSharpness() - filter->GetInputSharpness(), 1, 1e-9);
  filter->SetSharpnessIncrease(50);
  filter->Update();
  EXPECT_EQ(filter->GetChosenWeight(), filter->GetMaximumWeight());
}

TEST(Subtraction, RemovesAPlaneWhereAllFourTilesExist)
{
  const auto difference = Through<Subtraction>(Make(240, 210, 0.1, [](int x, int y) { return 500 + 2 * x - y; }));
  for (int y = 45; y < 165; ++y)
  {
    for (int x = 45; x < 195; ++x)
    {
      ASSERT_NEAR(difference->GetPixel({ { x, y } }), 0, 1e-3);
    }
  }
}

TEST(Subtraction, IgnoresWhatTheMaskLeavesOut)
{
  const RunLengthMask region = Boxes({ { 7, 9, 50, 140 }, { 50, 100, 150, 140 } });
  const auto input = Make(160, 160, 0.1, [&](int x, int y) { return microcalc::Contains(region, x, y) ? 60000 : -5; });
  const auto difference =
    Through<Subtraction>(input, [&](auto & filter) { filter.SetMaskImage(Painted(160, 160, 0.1, region)); });
  EXPECT_TRUE(RunsOf(*difference).empty());
}

TEST(Percentile, FindsNothingInAFlatImage)
{
  const auto flat = Make(130, 95, 0.05, [](int, int) { return 1234.5; });
  EXPECT_TRUE(RunsOf(*Through<Percentile>(Through<Enhancement>(flat))).empty());
}

TEST(Percentile, TakesTheDifferenceImageThatItWouldCompute)
{
  const auto input = Tissue(150, 140, { 0.05, 0.05 }, Twelve());
  const auto given =
    Through<Percentile>(input, [&](auto & filter) { filter.SetDifferenceImage(Through<Subtraction>(input)); });
  EXPECT_EQ(RunsOf(*given), RunsOf(*Through<Percentile>(input)));
}

TEST(Percentile, IsExactWhenTheSampleMisleads)
{
  // Every seventh row, which is what gets sampled, is unlike the rest. A flat input passes the contrast test
  // everywhere.
  int        next = 0;
  const auto difference = Make(400, 400, 0.1, [&](int, int y) { return y % 7 == 0 ? 1 + ++next % 5 : 10 + ++next; });
  auto       sorted = Values(*difference);
  std::sort(sorted.begin(), sorted.end());
  const double half = sorted[sorted.size() * 95 / 100] / 2;
  const auto   marked = Through<Percentile>(Make(400, 400, 0.1, [](int, int) { return 0; }),
                                            [&](auto & filter) { filter.SetDifferenceImage(difference); });
  EXPECT_EQ(microcalc::Area(RunsOf(*marked)),
            static_cast<std::size_t>(sorted.end() - std::upper_bound(sorted.begin(), sorted.end(), half)));
}

TEST(Percentile, KeepsOnlyTheErodedCoreWhenThatIsLarge)
{
  const auto difference =
    Make(100, 100, 0.1, [](int x, int y) { return x >= 20 && x < 70 && y >= 30 && y < 80 ? 10 : 6; });
  const auto marked = Through<Percentile>(Make(100, 100, 0.1, [](int, int) { return 0; }),
                                          [&](auto & filter) { filter.SetDifferenceImage(difference); });
  EXPECT_EQ(RunsOf(*marked), microcalc::Filled({ 21, 31, 69, 79 }));
}

TEST(ClusterRule, ErodesAndEmptiesSparseBlocks)
{
  // At 70 um a block is 143 pixels. The third object of the first block has its centroid at 142.5 once eroded.
  const RunLengthMask input = Boxes({ { 10, 10, 13, 13 },
                                      { 50, 50, 53, 53 },
                                      { 142, 90, 145, 93 },
                                      { 70, 70, 72, 71 },
                                      { 200, 10, 203, 13 },
                                      { 210, 10, 213, 13 } });
  EXPECT_EQ(RunsOf(*Through<Blocks>(Painted(300, 150, 0.07, input))),
            Boxes({ { 10, 10, 12, 12 }, { 50, 50, 52, 52 }, { 142, 90, 144, 92 } }));
}

TEST(ClusterRule, CleansUpAsTheTwoStepsWouldInTurn)
{
  for (unsigned seed = 0; seed < 200; ++seed)
  {
    // Some are taller than a band of rows.
    const microcalc::Box box{ 0, 0, static_cast<int>(1 + seed % 13), static_cast<int>(1 + seed % 7 + seed % 3 * 62) };
    const RunLengthMask  input = RandomShape(box.right, box.bottom, 0.45, seed);
    const auto           output =
      Through<Blocks>(Painted(box.right, box.bottom, 0.1, input), [](auto & filter) { filter.SetMinimumObjects(1); });
    ASSERT_EQ(RunsOf(*output), microcalc::ErodedBySquare(microcalc::WithoutObjectsSmallerThan(input, 3), 0, 1, box))
      << seed;
  }
}

TEST(ClusterRule, SlidingKeepsWhatAnySquareHolds)
{
  constexpr int side = 9;
  for (unsigned seed = 0; seed < 40; ++seed)
  {
    // Single pixels that do not touch, and every position of the square tried in turn.
    RunLengthMask points;
    for (const microcalc::Run & run : RandomShape(24, 24, 0.05, seed))
    {
      points.push_back({ 2 * run.y, 2 * run.begin, 2 * run.begin + 1 });
    }
    const unsigned least = 2 + seed % 3;
    RunLengthMask  expected;
    for (int corner = 0; corner < 48 * 48; ++corner)
    {
      const RunLengthMask held =
        microcalc::Clipped(points, { corner % 48, corner / 48, corner % 48 + side + 1, corner / 48 + side + 1 });
      expected.insert(expected.end(), held.begin(), held.size() >= least ? held.end() : held.begin());
    }
    const auto output = Through<Blocks>(Painted(48, 48, 1, points), [&](auto & filter) {
      filter.SlidingOn();
      filter.ErodeOff();
      filter.SetBlockPixels(side);
      filter.SetMinimumObjects(least);
    });
    ASSERT_EQ(RunsOf(*output), microcalc::Normalized(expected)) << seed;
  }
}

TEST(PaperSegmentation, StartsItsTilesAndBlocksFromThePatch)
{
  const auto           input = Tissue(330, 300, { 0.05, 0.05 }, Twelve());
  const microcalc::Box box{ 47, 31, 301, 280 };
  const auto           enhanced = Through<Enhancement>(input);
  const auto           crop = Make(box.Width(), box.Height(), 0.05, [&](int x, int y) {
    return enhanced->GetPixel({ { x + box.left, y + box.top } });
  });
  const RunLengthMask  expected =
    microcalc::Shifted(RunsOf(*Through<Blocks>(Through<Percentile>(crop))), box.left, box.top);
  ASSERT_FALSE(expected.empty());

  const auto output = Through<itk::MicrocalcificationSegmentationImageFilter<Float, Binary>>(input, [&](auto & filter) {
    filter.SetMethod(microcalc::Method::Paper);
    filter.SetMaskImage(Painted(330, 300, 0.05, microcalc::Filled(box)));
  });
  EXPECT_EQ(RunsOf(*output), expected);
}
} // namespace
