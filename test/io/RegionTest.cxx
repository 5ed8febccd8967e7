#include "Scratch.h"

#include "microcalc/Dice.h"
#include "microcalc/Roi.h"
#include "microcalc/detail/MaskAlgebra.h"

#include <random>

namespace microcalc
{
namespace
{
RunLengthMask
RegionOn(const std::string & text, unsigned width, unsigned height)
{
  auto grid = Image::New();
  grid->SetRegions(Image::SizeType{ { width, height, 1 } });
  return RoiShape(ParseRoi(text), *grid);
}

TEST(Regions, HoldThePixelsWhoseCentresAreInside)
{
  EXPECT_EQ(RegionOn("Whole", 3, 2), (RunLengthMask{ { 0, 0, 3 }, { 1, 0, 3 } }));
  EXPECT_EQ(RegionOn("box: 1, 2, 3, 1", 9, 9), (RunLengthMask{ { 2, 1, 4 } }));
  EXPECT_EQ(RegionOn("box:-5,8,7,100", 9, 9), (RunLengthMask{ { 8, 0, 2 } }));
  EXPECT_EQ(RegionOn("circle:0,5;0;0,6", 9, 9), (RunLengthMask{ { 0, 0, 2 } }));
  // Gauss's circle problem.
  EXPECT_EQ(Area(RegionOn("circle:20,30,10", 99, 99)), 317U);
  EXPECT_EQ(Area(RegionOn("circle:200,300,100", 999, 999)), 31417U);
  EXPECT_EQ(Area(RegionOn("circle:0,0,1e9", 7, 5)), 35U);
}

TEST(Regions, BadOnesAreExplained)
{
  for (const char * text :
       { "box", "box:1,2,3", "box:1,2,0,4", "box:1,2,3,-4", "circle:1,2,x", "circle:1,2,nan", "circle:1,2,3,4" })
  {
    EXPECT_TRUE(FailsWith("malformed", [&] { ParseRoi(text); })) << text;
  }
  EXPECT_TRUE(FailsWith("circle:X,Y,R", [] { ParseRoi("cirlce:1,2,3"); }));
  EXPECT_TRUE(FailsWith("9 x 8 image", [] { RegionOn("box:9,0,5,5", 9, 8); }));
  EXPECT_TRUE(FailsWith("9 x 8 image", [] { RegionOn("circle:-3,-3,4", 9, 8); }));
}

/** By Caratheodory's theorem, a point is in a hull when it is in a triangle of the points, which may be flat. */
bool
InSomeTriangle(const RunLengthMask & points, int x, int y)
{
  const auto turn = [&](const Run & a, const Run & b) { return (a.begin - x) * (b.y - y) - (b.begin - x) * (a.y - y); };
  for (const Run & a : points)
  {
    for (const Run & b : points)
    {
      for (const Run & c : points)
      {
        if (turn(a, b) >= 0 && turn(b, c) >= 0 && turn(c, a) >= 0 && x >= std::min({ a.begin, b.begin, c.begin }) &&
            x <= std::max({ a.begin, b.begin, c.begin }) && y >= std::min({ a.y, b.y, c.y }) &&
            y <= std::max({ a.y, b.y, c.y }))
        {
          return true;
        }
      }
    }
  }
  return false;
}

TEST(HullDice, HullsAreExact)
{
  std::mt19937 random(1);
  for (int trial = 0; trial < 60; ++trial)
  {
    RunLengthMask points(1 + trial % 7);
    for (auto & point : points)
    {
      point.y = random() % 14;
      point.begin = random() % 14;
      point.end = point.begin + 1;
    }
    const RunLengthMask hull = FilledHull(Normalized(points));
    RunLengthMask       corners; // In half pixels.
    for (const auto & point : points)
    {
      for (int corner = 0; corner < 4; ++corner)
      {
        corners.push_back({ 2 * point.y + (corner < 2 ? -1 : 1), 2 * point.begin + (corner % 2 == 0 ? -1 : 1), 0 });
      }
    }
    for (int pixel = 0; pixel < 14 * 14; ++pixel)
    {
      ASSERT_EQ(Contains(hull, pixel % 14, pixel / 14), InSomeTriangle(corners, 2 * (pixel % 14), 2 * (pixel / 14)))
        << trial;
    }
  }
}

TEST(HullDice, OnlyThePatchFormSeesWhatLiesOutside)
{
  const RunLengthMask annotation = Filled({ 0, 0, 10, 10 });
  const RunLengthMask found{ { 0, 0, 1 }, { 0, 9, 10 }, { 0, 29, 30 }, { 9, 0, 1 }, { 9, 9, 10 }, { 9, 29, 30 } };
  const HullDice      dice = MeasureHullDice(found, annotation);
  EXPECT_EQ(dice.inside, 1);
  EXPECT_EQ(dice.patch, 2.0 * 100 / (300 + 100));
  EXPECT_EQ(MeasureHullDice({}, annotation).patch, 0);
}
} // namespace
} // namespace microcalc
