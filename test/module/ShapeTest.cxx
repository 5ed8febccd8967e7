#include "Images.h"

#include "itkConnectedComponentImageFilter.h"

#include <gtest/gtest.h>

namespace
{
using namespace images;
using microcalc::Contains;
using microcalc::RunLengthMask;

TEST(Shapes, AreLabelledAsByItk)
{
  using Labels = itk::Image<unsigned, 2>;
  for (unsigned seed = 0; seed < 30; ++seed)
  {
    const bool          diagonally = seed % 2 == 0;
    const RunLengthMask shape = RandomShape(70, 45, 0.15 + 0.02 * seed, seed);
    const auto          labels = Through<itk::ConnectedComponentImageFilter<Binary, Labels>>(
      Painted(70, 45, 1, shape), [&](auto & filter) { filter.SetFullyConnected(diagonally); });
    const std::vector<RunLengthMask> objects = microcalc::ConnectedComponents(shape, diagonally);
    for (std::size_t object = 0; object < objects.size(); ++object)
    {
      for (const microcalc::Run & run : objects[object])
      {
        ASSERT_EQ(labels->GetPixel({ { run.begin, run.y } }), object + 1);
      }
    }
  }
}

TEST(Shapes, OfFewRunsCutThoseOfMany)
{
  for (unsigned seed = 0; seed < 30; ++seed)
  {
    const RunLengthMask many = RandomShape(300, 20, 0.6, seed);
    const RunLengthMask few = microcalc::Dilated(RandomShape(300, 20, 0.005, 100 + seed), seed % 9, 0);
    const RunLengthMask expected = microcalc::RunsOf(
      *Make<Binary>(300, 20, 1, [&](int x, int y) { return Contains(many, x, y) && Contains(few, x, y); }));
    EXPECT_EQ(microcalc::Intersection(many, few), expected);
    EXPECT_EQ(microcalc::Intersection(few, many), expected);
  }
}

TEST(Shapes, AlgebraAgreesWithEachPixel)
{
  const microcalc::Box box{ 0, 0, 67, 13 };
  const auto           where = [&](const auto & test) {
    return microcalc::RunsOf(*Make<Binary>(box.right, box.bottom, 1, test));
  };
  const auto anyWithin = [](int reach, const auto & test) {
    bool any = false;
    for (int step = 0; step < (2 * reach + 1) * (2 * reach + 1); ++step)
    {
      any = any || test(step % (2 * reach + 1) - reach, step / (2 * reach + 1) - reach);
    }
    return any;
  };
  for (unsigned seed = 0; seed < 20; ++seed)
  {
    const RunLengthMask dense = RandomShape(box.right, box.bottom, 0.85, seed);
    const RunLengthMask sparse = RandomShape(box.right, box.bottom, 0.05, seed + 100);
    const RunLengthMask gaps = microcalc::Complement(dense, box);
    EXPECT_EQ(gaps, where([&](int x, int y) { return !Contains(dense, x, y); }));
    EXPECT_EQ(microcalc::Intersection(dense, sparse),
              where([&](int x, int y) { return Contains(dense, x, y) && Contains(sparse, x, y); }));
    EXPECT_EQ(microcalc::ErodedBySquare(dense, 1, 1, box), where([&](int x, int y) {
                return !anyWithin(1, [&](int dx, int dy) { return Contains(gaps, x + dx, y + dy); });
              }));
    EXPECT_EQ(microcalc::Clipped(microcalc::Dilated(sparse, 3, 2), box), where([&](int x, int y) {
                return anyWithin(3, [&](int dx, int dy) {
                  return 4 * dx * dx + 9 * dy * dy <= 36 && Contains(sparse, x + dx, y + dy);
                });
              }));
  }
}

TEST(Shapes, OnlyEnclosedBackgroundIsAHole)
{
  const RunLengthMask cup = Boxes({ { 0, 0, 1, 5 }, { 4, 0, 5, 5 }, { 0, 4, 5, 5 } });
  EXPECT_EQ(microcalc::WithoutHoles(cup), cup);
  EXPECT_EQ(microcalc::WithoutHoles(microcalc::Complement(microcalc::Filled({ 1, 1, 4, 4 }), { 0, 0, 5, 5 })),
            microcalc::Filled({ 0, 0, 5, 5 }));
}

TEST(Threads, ThrowTheFirstFailureAndNestSafely)
{
  const microcalc::Threads threads(4);
  std::vector<int>         visits(100);
  threads.For(10, [&](std::size_t row) { threads.For(10, [&](std::size_t column) { ++visits[10 * row + column]; }); });
  EXPECT_EQ(visits, std::vector<int>(100, 1));
  try
  {
    threads.For(100, [](std::size_t index) { index >= 40 ? throw std::runtime_error(std::to_string(index)) : void(); });
    FAIL();
  }
  catch (const std::runtime_error & error)
  {
    EXPECT_STREQ(error.what(), "40");
  }
}
} // namespace
