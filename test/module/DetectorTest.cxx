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
    const RunLengthMask around = microcalc::Clipped(RunsOf(*Through<Adaptive>(image)), { 170, 170, 260, 260 });
    ASSERT_EQ(microcalc::ConnectedComponents(around).size(), 1U) << hollow;
    EXPECT_NEAR(microcalc::Area(around) * 0.07 * 0.07, itk::Math::pi * 1.5 * 1.5, 0.8);
    EXPECT_TRUE(Search(image).empty());
  }
}

std::vector<microcalc::Calcification>
Inventory(const Float * image)
{
  const auto map = Through<itk::AdaptiveCandidateImageFilter<Float, itk::CalcificationLabelMap<2>>>(image);
  auto       all = microcalc::CalcificationsOf(*map, { image->GetSpacing()[0], image->GetSpacing()[1] });
  all.erase(std::remove_if(all.begin(), all.end(), [](auto & one) { return one.probability < 0.5; }), all.end());
  return all;
}

/** The length of a chord through a cylinder along the x axis, with round ends. */
double
RodThickness(Point at, double length, double radius)
{
  const double beyond = std::max(0.0, std::abs(at.x) - length / 2 + radius);
  return 2 * std::sqrt(std::max(0.0, radius * radius - at.y * at.y - beyond * beyond));
}

Point
Turned(Point at, double angle)
{
  return { at.x * std::cos(angle) + at.y * std::sin(angle), at.y * std::cos(angle) - at.x * std::sin(angle) };
}

double
TwelveSpecks(Point at)
{
  double grey = 0;
  for (const Point & speck : Twelve())
  {
    grey += 90 * std::exp(-(std::pow(at.x - speck.x, 2) + std::pow(at.y - speck.y, 2)) / (2 * 0.12 * 0.12));
  }
  return grey;
}

TEST(Detector, OutlinesARodWhole)
{
  for (const double length : { 1.5, 3.0, 6.0 })
  {
    for (const double angle : { 0.0, 0.6, 2.0 })
    {
      const auto found =
        Inventory(TissuePlus([&](Point at) { return 280 * RodThickness(Turned(at, angle), length, 0.18); }));
      ASSERT_EQ(found.size(), 1U) << length << ", " << angle;
      EXPECT_EQ(found[0].kind, microcalc::CalcificationKind::Rod);
      EXPECT_NEAR(found[0].lengthMm, length, 0.15 * length);
    }
  }
}

TEST(Detector, KeepsTheSpecksOfADenseCoreApart)
{
  // 150 in about a square centimetre, 0.75 mm apart.
  std::vector<Point> places;
  places.reserve(150);
  for (int i = 0; i < 150; ++i)
  {
    places.push_back(Turned({ 0.43 * std::sqrt(i + 0.5), 0 }, 2.39996 * i));
  }
  EXPECT_NEAR(Inventory(Tissue(430, 430, { 0.07, 0.07 }, places)).size(), places.size(), 0.1 * places.size());
}

TEST(Detector, MeasuresAnArteryAndMakesNoClusterOfIt)
{
  const auto              image = TissuePlus([](Point at) {
    const Point  along = Turned(at, 0.5);
    const Point  tube{ along.x, along.y - 1.5 * std::sin(along.x / 5) };
    const double patches =
      SoftStep(0.2 * (0.4 + std::sin(5 * tube.x + 3 * tube.y) * std::sin(2.3 * tube.x - 4 * tube.y)));
    return 200 * patches * (RodThickness(tube, 24, 0.8) - RodThickness(tube, 24, 0.68));
  });
  const microcalc::Burden burden = microcalc::MeasureBurden(Inventory(image), { 0.07, 0.07 });
  EXPECT_NEAR(burden.arterialLengthMm, 24.5, 3);
  EXPECT_LE(burden.calcificationCount, 1);
  EXPECT_TRUE(Search(image).empty());
}

TEST(Detector, TakesNoClipForCalciumAndSeesTheSpecksBesideIt)
{
  for (const double metal : { 400.0, 3000.0 })
  {
    const auto image = TissuePlus(TwelveSpecks);
    const auto clipped = Make(430, 430, 0.07, [&](int x, int y) {
      const Point at{ (x - 215) * 0.07 - 5, (y - 215) * 0.07 };
      const bool  inClip = RodThickness(Turned({ at.x, std::abs(at.y) - 0.8 }, 0.7), 3, 0.22) > 0;
      return inClip ? 1000 + metal : image->GetPixel({ { x, y } });
    });
    const auto findings = Search(clipped);
    ASSERT_EQ(findings.size(), 1U) << metal;
    EXPECT_EQ(findings[0].size(), 12U);
    for (const microcalc::Calcification & one : Inventory(clipped))
    {
      EXPECT_NE(clipped->GetPixel({ { std::lround(one.centre.x), std::lround(one.centre.y) } }), 1000 + metal);
      EXPECT_LT(one.areaMm2, 0.2);
    }
  }
}

TEST(Detector, GivesTheMirroredResultForAMirroredImage)
{
  const auto image = Tissue(331, 290, { 0.07, 0.07 }, Twelve());
  const auto expected = Through<Adaptive>(image);
  for (const int flips : { 1, 2, 3 })
  {
    const auto mirrored = [&](const auto & source) {
      return Make(331, 290, 0.07, [&](int x, int y) {
        return source->GetPixel({ { flips % 2 == 1 ? 330 - x : x, flips > 1 ? 289 - y : y } });
      });
    };
    // The cells in which noise is measured may lie 0.1 mm apart.
    const RunLengthMask found = RunsOf(*Through<Adaptive>(mirrored(image)));
    const RunLengthMask twin = RunsOf(*mirrored(expected));
    EXPECT_GT(microcalc::Area(microcalc::Intersection(found, twin)),
              0.98 * microcalc::Area(microcalc::Union(found, twin)));
  }
}

TEST(Burden, GivesTheLengthOfAnArteryAlongItsMiddle)
{
  // Both walls of half a circle, with a radius of 15 mm and a bore of 2 mm, and a gap of 8 mm at its top.
  const auto walls = Make<Binary>(400, 200, 0.1, [](int x, int y) {
    return std::abs(std::abs(std::hypot(x - 200, y) - 150) - 10) < 1.5 && std::abs(x - 200) > 40;
  });
  auto       plaques = microcalc::LabelCalcifications(RunsOf(*walls), {}, { 0.1, 0.1 });
  std::for_each(plaques.begin(), plaques.end(), [](auto & one) { one.kind = microcalc::CalcificationKind::Vascular; });
  const microcalc::Burden burden = microcalc::MeasureBurden(plaques, { 0.1, 0.1 });
  const double            length = 15 * (itk::Math::pi - 2 * std::asin(4.0 / 15));
  EXPECT_NEAR(burden.arterialLengthMm, length, 0.08 * length);
  EXPECT_NEAR(burden.arterialAreaMm2, 2 * 0.3 * length, 0.6);
  EXPECT_EQ(burden.calcificationCount, 0);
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
