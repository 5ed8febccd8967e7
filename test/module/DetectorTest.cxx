#include "Images.h"

#include "itkBreastMaskImageFilter.h"
#include "itkClusterLabelMapFilter.h"
#include "itkMicrocalcificationSegmentationImageFilter.h"

#include <gtest/gtest.h>

namespace
{
using namespace images;
using microcalc::Point;
using microcalc::RunLengthMask;
using microcalc::RunsOf;
using Clusters = itk::LabelMap<itk::LabelObject<unsigned short, 2>>;
using Adaptive = itk::AdaptiveCandidateImageFilter<Float, Binary>;

/** The calcifications of each finding. */
std::vector<std::vector<RunLengthMask>>
Search(const Float * image)
{
  using Calcifications = itk::CalcificationLabelMap<2>;
  const auto found = Through<itk::MicrocalcificationSegmentationImageFilter<Float, Calcifications>>(image);
  const auto map = Through<itk::ClusterLabelMapFilter<Calcifications, Clusters>>(found);
  std::vector<std::vector<RunLengthMask>> findings;
  for (const auto & object : map->GetLabelObjects())
  {
    findings.push_back(microcalc::ConnectedComponents(microcalc::RunsOfLabelObject(*object, *map)));
  }
  return findings;
}

/** Tissue of 30 mm square at 70 um, plus extra(millimetres from the middle). */
template <typename TExtra>
Float::Pointer
TissuePlus(const TExtra & extra)
{
  const auto tissue = Tissue(430, 430, { 0.07, 0.07 }, {});
  return Make(430, 430, 0.07, [&](int x, int y) {
    return tissue->GetPixel({ { x, y } }) + extra(Point{ (x - 215) * 0.07, (y - 215) * 0.07 });
  });
}

double
SoftStep(double mm)
{
  return 1 / (1 + std::exp(-mm / 0.04));
}

TEST(Detector, FindsTwelveSpecksAtAnyPixelSize)
{
  for (const microcalc::Spacing spacing :
       { microcalc::Spacing{ 0.04, 0.04 }, { 0.07, 0.07 }, { 0.05, 0.1 }, { 0.14, 0.14 } })
  {
    const int  width = static_cast<int>(30 / spacing.x);
    const int  height = static_cast<int>(30 / spacing.y);
    const auto findings = Search(Tissue(width, height, spacing, Twelve()));
    ASSERT_EQ(findings.size(), 1U) << spacing.y;
    EXPECT_NEAR(findings[0].size(), 12, 1);
    for (const Point & speck : Twelve())
    {
      const Point pixel{ speck.x / spacing.x + 0.5 * width, speck.y / spacing.y + 0.5 * height };
      EXPECT_TRUE(std::any_of(findings[0].begin(), findings[0].end(), [&](const RunLengthMask & found) {
        return microcalc::Contains(found, pixel);
      }));
    }
  }
}

TEST(Detector, FindsCalcificationsThatLieAllOverTheBreast)
{
  std::vector<Point> places;
  for (int row = -6; row <= 6; ++row)
  {
    for (int column = -6; column <= 6; ++column)
    {
      places.push_back({ 7.0 * column, 7.0 * row });
    }
  }
  const auto found = Through<Adaptive>(Tissue(700, 700, { 0.13, 0.13 }, places));
  EXPECT_NEAR(microcalc::ConnectedComponents(RunsOf(*found)).size(), places.size(), 0.05 * places.size());
}

TEST(Detector, LeavesPlainTissueClean)
{
  for (unsigned seed = 0; seed < 8; ++seed)
  {
    EXPECT_TRUE(Search(Tissue(600, 600, { 0.07, 0.07 }, {}, seed)).empty()) << seed;
  }
  EXPECT_TRUE(Search(Make(300, 300, 0.1, [](int, int) { return 7; })).empty());
}

TEST(Detector, FindsSpecksInAnImageWithNoNoise)
{
  const auto image = Make(400, 400, 0.07, [](int x, int y) {
    const auto places = Twelve();
    return std::any_of(places.begin(),
                       places.end(),
                       [&](Point at) { return std::hypot((x - 200) * 0.07 - at.x, (y - 200) * 0.07 - at.y) < 0.17; })
             ? 900
             : 500;
  });
  const auto findings = Search(image);
  ASSERT_EQ(findings.size(), 1U);
  EXPECT_EQ(findings[0].size(), 12U);
}

TEST(Detector, DoesNotDependOnTheGreyScale)
{
  const auto image = Tissue(300, 280, { 0.07, 0.07 }, Twelve());
  const auto scaled = Make(300, 280, 0.07, [&](int x, int y) { return image->GetPixel({ { x, y } }) / 64 - 20; });
  EXPECT_EQ(RunsOf(*Through<Adaptive>(scaled)), RunsOf(*Through<Adaptive>(image)));
}

TEST(Detector, OutlinesACoarseOrLucentCalcificationWhole)
{
  for (const double hollow : { -1.0, 1.2 })
  {
    const auto          image = TissuePlus([&](Point at) {
      const double radius = std::hypot(at.x, at.y);
      return SoftStep(1.5 - radius) * SoftStep(radius - hollow) * (300 + 60 * std::sin(7 * at.x) * std::sin(6 * at.y));
    });
    const RunLengthMask near = microcalc::Clipped(RunsOf(*Through<Adaptive>(image)), { 170, 170, 260, 260 });
    ASSERT_EQ(microcalc::ConnectedComponents(near).size(), 1U) << hollow;
    EXPECT_NEAR(microcalc::Area(near) * 0.07 * 0.07, itk::Math::pi * 1.5 * 1.5, 0.8);
    EXPECT_TRUE(Search(image).empty());
  }
}

TEST(Detector, LeavesAHardSkinLineClean)
{
  for (unsigned seed = 0; seed < 6; ++seed)
  {
    const auto tissue = Tissue(900, 800, { 0.1, 0.1 }, {}, seed);
    const auto breast = Make(900, 800, 0.1, [&](int x, int y) {
      return std::hypot(x / 850.0, (y - 400) / 380.0) < 1 ? 1000 + tissue->GetPixel({ { x, y } }) : 0;
    });
    EXPECT_TRUE(Search(breast).empty()) << seed;
  }
}

TEST(Detector, PassesOverLinesEdgesAndDeadPixels)
{
  EXPECT_TRUE(
    Search(TissuePlus([](Point at) { return std::abs(at.y) < 0.03 ? 80 + 40 * std::sin(9 * at.x) : 0; })).empty());
  EXPECT_TRUE(Search(TissuePlus([](Point at) { return 900 * SoftStep(at.x - 0.3 * at.y); })).empty());
  const auto image = TissuePlus([](Point) { return 0; });
  for (const Point & at : Twelve())
  {
    image->SetPixel({ { 215 + std::lround(at.x / 0.07), 215 + std::lround(at.y / 0.07) } }, 1400);
  }
  EXPECT_TRUE(Search(image).empty());
}

TEST(Grouping, KeepsALineTogetherAndDistantGroupsApart)
{
  std::vector<microcalc::Box> boxes{
    { 50, 250, 53, 253 }, { 70, 260, 73, 263 }, { 60, 280, 63, 283 }, { 400, 280, 403, 283 }
  };
  for (int step = 0; step < 12; ++step)
  {
    boxes.push_back({ 20 + 30 * step, 20 + 3 * step, 24 + 30 * step, 23 + 3 * step });
  }
  const auto filter = itk::ClusterLabelMapFilter<Binary, Clusters>::New();
  filter->SetInput(Painted(450, 300, 0.1, Boxes(boxes)));
  filter->SetMinimumConfidence(0);
  filter->Update();
  ASSERT_EQ(filter->GetOutput()->GetNumberOfLabelObjects(), 2U);
  EXPECT_EQ(filter->GetOutput()->GetLabelObject(1)->Size(), 12U * 12);
  EXPECT_EQ(filter->GetOutput()->GetLabelObject(2)->Size(), 3U * 9);
  EXPECT_GT(filter->GetConfidence(1), filter->GetConfidence(2));
  EXPECT_THROW(filter->GetConfidence(3), itk::ExceptionObject);

  const auto again = Through<itk::ClusterLabelMapFilter<Clusters, Clusters>>(
    filter->GetOutput(), [](auto & next) { next.SetMinimumConfidence(0); });
  EXPECT_EQ(RunsOf(*again), RunsOf(*filter->GetOutput()));
}

TEST(BreastMask, KeepsTheTissueAndNothingElse)
{
  // At 0.2 mm: a half disc of 70 mm, an implant of 35 mm, a label, a film edge and padding, in air that is not black.
  std::mt19937                     random(5);
  std::normal_distribution<double> noise(0, 6);
  for (const double implant : { 0.0, 1500.0 })
  {
    const auto          image = Make(700, 900, 0.2, [&](int x, int y) {
      const double radius = 0.2 * std::hypot(x, y - 450);
      const bool   label = x > 450 && x < 560 && y > 60 && y < 160;
      const double tissue = 1200 + 80 * std::sin(x / 5.0) * std::sin(y / 7.0) + (radius < 35 ? implant : 0);
      return x > 620 ? 0 : noise(random) + (label || y < 15 || (x < 10 && y < 110) ? 3000 : radius < 70 ? tissue : 300);
    });
    const RunLengthMask mask = RunsOf(*Through<itk::BreastMaskImageFilter<Float, Binary>>(image));
    for (int y = 0; y < 900; y += 3)
    {
      for (int x = 0; x < 700; x += 3)
      {
        const double radius = 0.2 * std::hypot(x, y - 450);
        const bool   tissue = radius < 67.5 && (implant == 0 || radius > 38);
        const bool   other = radius > 77 || (radius > 70 && x > 20) || (implant > 0 && radius < 34);
        ASSERT_TRUE(microcalc::Contains(mask, x, y) ? !other : !tissue) << x << ", " << y << ", " << implant;
      }
    }
  }
}

TEST(BreastMask, TakesAllOfACrop)
{
  const auto crop = TissuePlus([](Point at) { return 20 * at.x + 2000 * SoftStep(2 - std::hypot(at.x, at.y)); });
  EXPECT_EQ(RunsOf(*Through<itk::BreastMaskImageFilter<Float, Binary>>(crop)), microcalc::Filled({ 0, 0, 430, 430 }));
}
} // namespace
