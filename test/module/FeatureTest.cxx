#include "Images.h"

#include "itkClusterFeatureCalculator.h"
#include "itkClusterLabelMapFilter.h"

#include <gtest/gtest.h>

#include <map>

namespace
{
using namespace images;
using microcalc::RunLengthMask;
using Findings = itk::LabelMap<itk::LabelObject<unsigned char, 2>>;
using Calculator = itk::ClusterFeatureCalculator<Findings, Float>;

Calculator::Pointer
Measured(const Float * image, const RunLengthMask & shape)
{
  const auto calculator = Calculator::New();
  calculator->SetImage(image);
  calculator->SetLabelMap(Through<itk::ClusterLabelMapFilter<Binary, Findings>>(
    microcalc::MaskOf(shape, *image), [](auto & filter) { filter.MarkedOn(); }));
  calculator->Compute();
  return calculator;
}

TEST(Features, AreSeventeenToAGroupInThePaper)
{
  std::map<std::string, int> groups;
  for (const auto & feature : microcalc::DescribeFeatures(microcalc::FeatureSet::Paper))
  {
    ++groups[feature.group];
  }
  EXPECT_EQ(groups, (std::map<std::string, int>{ { "shape", 17 }, { "size", 17 }, { "texture", 17 } }));
}

TEST(Features, OfFourRectanglesFollowFromGeometry)
{
  // Each is 0.4 x 0.2 mm, and their centres make a rectangle of 4 x 3 mm.
  const RunLengthMask shape = Boxes({ { 20, 20, 24, 24 }, { 60, 20, 64, 24 }, { 20, 80, 24, 84 }, { 60, 80, 64, 84 } });
  const auto          image =
    Make(90, 110, 0.1, [&](int x, int y) { return microcalc::Contains(shape, x, y) ? (x < 50 ? 200 : 400) : 100; });
  image->SetSpacing(std::array{ 0.1, 0.05 }.data());
  image->SetRegions({ { { -7, 300 } }, { { 90, 110 } } });
  const auto calculator = Measured(image, shape);

  const double hull = 4.4 * 3.2;
  const double share = 0.32 / hull;
  for (const auto & [name, expected] : std::map<std::string, double>{
         { "calcification_count", 4 },
         { "area_sum_mm2", 0.32 },
         { "area_mean_mm2", 0.08 },
         { "area_sd_mm2", 0 },
         { "hull_area_mm2", hull },
         { "hull_perimeter_mm", 15.2 },
         { "cluster_major_axis_mm", 4 * 4.4 / std::sqrt(12) },
         { "cluster_elongation", 4.4 / 3.2 },
         { "cluster_extent", 1 },
         { "centroid_distance_mean_mm", 2.5 },
         { "centroid_distance_variance_mm2", 0 },
         { "neighbour_distance_mean_mm", 3 },
         { "elongation_mean", 2 },
         { "eccentricity_mean", std::sqrt(0.75) },
         { "solidity_mean", 1 },
         { "extent_mean", 1 },
         { "orientation_spread", 0 },
         { "calcified_share", share },
         { "count_per_mm2", 4 / hull },
         { "intensity_sum", 1200 },
         { "intensity_sd", std::sqrt(40000.0 / 3) },
         { "inner_sd_mean", 0 },
         { "background_mean", 100 },
         { "hull_intensity_mean", 100 + 200 * share },
         { "hull_entropy", -(1 - share) * std::log2(1 - share) - share * std::log2(share / 2) } })
  {
    EXPECT_NEAR(calculator->GetFeature(1, name), expected, 1e-9) << name;
  }
  EXPECT_THROW(calculator->GetFeature(1, "area"), itk::ExceptionObject);
  EXPECT_THROW(calculator->GetFeature(2, "area_sum_mm2"), itk::ExceptionObject);
}

TEST(Features, OfADiscHoldOnUnequalPixels)
{
  const auto image = Tissue(120, 70, { 0.04, 0.07 }, {});
  const auto disc =
    Make<Binary>(120, 70, 1, [](int x, int y) { return std::hypot((x - 60) * 0.04, (y - 35) * 0.07) < 2; });
  const auto calculator = Measured(image, microcalc::RunsOf(*disc));
  EXPECT_NEAR(calculator->GetFeature(1, "area_mean_mm2"), 4 * itk::Math::pi, 0.1);
  EXPECT_NEAR(calculator->GetFeature(1, "perimeter_mean_mm"), 4 * itk::Math::pi, 0.1);
  EXPECT_NEAR(calculator->GetFeature(1, "elongation_mean"), 1, 0.01);
  EXPECT_NEAR(calculator->GetFeature(1, "circularity_mean"), 1, 0.02);
}

TEST(Features, AreFiniteOrMissingForFewCalcifications)
{
  const std::vector<microcalc::Box> boxes{ { 0, 0, 1, 1 }, { 30, 9, 33, 10 } };
  for (const auto & image : { Tissue(40, 40, { 0.1, 0.1 }, {}), Make(40, 40, 0.1, [](int, int) { return 5; }) })
  {
    for (int count = 0; count <= 2; ++count)
    {
      const auto calculator = Measured(image, Boxes({ boxes.begin(), boxes.begin() + count }));
      for (const std::string & name : calculator->GetFeatureNames())
      {
        EXPECT_FALSE(std::isinf(calculator->GetFeature(1, name))) << name;
      }
      EXPECT_EQ(calculator->GetFeature(1, "calcification_count"), count);
      EXPECT_EQ(std::isnan(calculator->GetFeature(1, "cluster_eccentricity")), count < 1);
      EXPECT_EQ(std::isnan(calculator->GetFeature(1, "area_sd_mm2")), count < 2);
    }
  }
}

/** Without those that need a finding's context, which the calculator lacks. */
std::vector<microcalc::FeatureDescription>
CalculatedFeatures()
{
  auto features = microcalc::DescribeFeatures();
  features.erase(std::find_if(features.begin(), features.end(), [](auto & one) { return one.group == "detector"; }),
                 features.end());
  return features;
}

TEST(Features, DoNotChangeWithTheGreyScaleUnlessTheySaySo)
{
  const RunLengthMask shape = microcalc::Shifted(microcalc::Dilated(RandomShape(60, 50, 0.006, 3), 2, 1), 70, 60);
  const auto          image = Tissue(200, 170, { 0.07, 0.07 }, Twelve());
  const auto          first = Measured(image, shape);
  const auto          second =
    Measured(Make(200, 170, 0.07, [&](int x, int y) { return 3 * image->GetPixel({ { x, y } }) - 700; }), shape);
  for (const auto & feature : CalculatedFeatures())
  {
    const double expected = first->GetFeature(1, feature.name);
    const double change = std::abs(second->GetFeature(1, feature.name) - expected);
    EXPECT_FALSE(std::isnan(change)) << feature.name;
    EXPECT_EQ(change > 1e-3 * (1 + std::abs(expected)), feature.inGreyLevels) << feature.name << ' ' << change;
  }
}

TEST(Features, OfArrangementFollowFromGeometry)
{
  // Five dashes in a row, 1.4 mm apart, and a sixth far off. As discs they are 0.39 mm across.
  std::vector<microcalc::Box> boxes{ { 100, 150, 106, 152 } };
  for (int step = 0; step < 5; ++step)
  {
    boxes.push_back({ 50 + 14 * step, 50, 56 + 14 * step, 52 });
  }
  const auto calculator = Measured(Tissue(200, 200, { 0.1, 0.1 }, {}), Boxes(boxes));
  EXPECT_NEAR(calculator->GetFeature(1, "linearity"), 1, 1e-9);
  EXPECT_NEAR(calculator->GetFeature(1, "alignment"), 2.0 / 3, 1e-9);
  EXPECT_EQ(calculator->GetFeature(1, "graph1_components"), 6);
  EXPECT_EQ(calculator->GetFeature(1, "graph2_components"), 2);
  EXPECT_NEAR(calculator->GetFeature(1, "graph2_degree_mean"), 8.0 / 6, 1e-9);
  EXPECT_NEAR(calculator->GetFeature(1, "graph3_degree_mean"), 18.0 / 6, 1e-9);
  EXPECT_NEAR(calculator->GetFeature(1, "graph3_largest_share"), 5.0 / 6, 1e-9);
}

TEST(Features, OfCurvatureFollowFromAParaboloid)
{
  // A blur leaves its curvatures as they are: a and b are in the ratio of 3 to 1, so that the unit is 4.
  for (const double angle : { 0.0, 0.5, 2.0 })
  {
    const auto image = Make(240, 240, 0.07, [&](int x, int y) {
      const double across = (x - 120) * std::cos(angle) + (y - 120) * std::sin(angle);
      const double along = (y - 120) * std::cos(angle) - (x - 120) * std::sin(angle);
      return -3 * across * across - along * along;
    });
    const auto calculator = Measured(image, microcalc::Filled({ 112, 112, 128, 128 }));
    for (const auto & [name, expected] : std::map<std::string, double>{ { "stretch", 0.5 },
                                                                        { "rim_stretch", 0.5 },
                                                                        { "rod", std::log1p(0.25) },
                                                                        { "grain", std::log1p(0.0625) },
                                                                        { "dip", 0 },
                                                                        { "ridge_share", 0.5 },
                                                                        { "parallelism", 1 } })
    {
      for (const std::string scale : { "curve3_", "curve5_" })
      {
        EXPECT_NEAR(calculator->GetFeature(1, scale + name), expected, 0.01) << scale << name << ' ' << angle;
      }
    }
  }
}

TEST(Features, TellAStringOfSpecksFromAHeap)
{
  const auto stringiness = [](const std::vector<microcalc::Point> & places) {
    std::vector<microcalc::Box> boxes;
    for (const microcalc::Point & place : places)
    {
      const auto pixel = [](double mm) { return 150 + static_cast<int>(std::lround(10 * mm)); };
      boxes.push_back({ pixel(place.x) - 1, pixel(place.y) - 1, pixel(place.x) + 2, pixel(place.y) + 2 });
    }
    return Measured(Tissue(300, 300, { 0.1, 0.1 }, places), Boxes(boxes))->GetFeature(1, "stringiness4");
  };
  std::vector<microcalc::Point> line;
  for (int step = -6; step < 6; ++step)
  {
    line.push_back({ 1.0 * step, 0.5 * step });
  }
  // An endless line has 1, and the middle of a round heap has 0.
  EXPECT_GT(stringiness(line), 0.5);
  EXPECT_LT(stringiness(Twelve()), 0.5);
}

TEST(Features, DoNotChangeInAMirror)
{
  for (const double spacing : { 0.05, 0.07, 0.1, 0.14 })
  {
    const RunLengthMask shape = microcalc::Shifted(microcalc::Dilated(RandomShape(60, 50, 0.006, 3), 2, 1), 70, 60);
    const auto          image = Tissue(200, 170, { spacing, spacing }, Twelve());
    const auto    mirrored = Make(200, 170, spacing, [&](int x, int y) { return image->GetPixel({ { 199 - x, y } }); });
    RunLengthMask runs;
    for (const microcalc::Run & run : shape)
    {
      runs.push_back({ run.y, 200 - run.end, 200 - run.begin });
    }
    const auto first = Measured(image, shape);
    const auto second = Measured(mirrored, microcalc::Normalized(runs));
    for (const auto & feature : CalculatedFeatures())
    {
      const std::string & name = feature.name;
      const double        expected = first->GetFeature(1, name);
      EXPECT_NEAR(second->GetFeature(1, name), expected, 0.01 * (1 + std::abs(expected))) << name << ' ' << spacing;
    }
  }
}

TEST(Features, TellAMassFromAHollowAndSpokesFromRings)
{
  const auto tissue = Tissue(300, 300, { 0.1, 0.1 }, {});
  const auto amid = [&](const char * feature, double mass, double spokes, double rings) {
    const auto image = Make(300, 300, 0.1, [&](int x, int y) {
      const double radius = std::hypot(x - 150, y - 150);
      return tissue->GetPixel({ { x, y } }) + mass * std::exp(-radius / 40) +
             spokes * std::sin(8 * std::atan2(y - 150, x - 150)) + rings * std::sin(radius / 3);
    });
    return Measured(image, microcalc::Filled({ 148, 148, 153, 153 }))->GetFeature(1, feature);
  };
  EXPECT_GT(amid("convergence", 2000, 0, 0), 0.9);
  EXPECT_LT(amid("convergence", -2000, 0, 0), -0.9);
  EXPECT_GT(amid("spiculation", 0, 200, 0), 0.8);
  EXPECT_LT(amid("spiculation", 0, 0, 200), -0.8);
}
} // namespace
