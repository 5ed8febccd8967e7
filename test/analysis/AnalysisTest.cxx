#include "../module/Images.h"

#include "microcalc/Analysis.h"
#include "microcalc/Error.h"
#include "microcalc/Features.h"
#include "microcalc/Model.h"

#include <gtest/gtest.h>
#include <set>

namespace
{
using namespace microcalc;

Image::Pointer
Specks(const std::vector<Point> & places, double spacing = 0.07)
{
  const int side = static_cast<int>(42 / spacing);
  return images::Tissue<Image>(side, side, { spacing, spacing }, places);
}

AnalysisOptions
MarkedBy(const Box & box, const Image & image)
{
  AnalysisOptions options;
  options.roi = MaskOf(Filled(box), image);
  return options;
}

TEST(Analysis, ScoresAClusterAlikeHoweverLooselyItIsMarked)
{
  std::vector<Point> places = images::Twelve();
  places.insert(places.end(), { { 15, 12 }, { -16, 3 } });
  const auto     image = Specks(places);
  const Analysis searched = Analyze(*image);
  ASSERT_EQ(searched.findings.size(), 1U);
  for (const int margin : { 0, 150, 240 })
  {
    const Analysis marked = Analyze(*image, MarkedBy({ margin, margin, 600 - margin, 600 - margin }, *image));
    ASSERT_EQ(marked.findings.size(), 1U);
    EXPECT_EQ(marked.findings[0].calcifications.size(), 12U);
    EXPECT_EQ(marked.findings[0].malignancy, searched.findings[0].malignancy);
  }
}

TEST(Analysis, ScoresAMarkedRegionOnlyIfItHasACalcification)
{
  const std::vector<Point> places{ { 0, 0 }, { 1, 0.5 } };
  for (std::size_t count = 0; count <= places.size(); ++count)
  {
    const auto     image = Specks({ places.begin(), places.begin() + count });
    const Analysis analysis = Analyze(*image, MarkedBy({ 290, 290, 325, 320 }, *image));
    ASSERT_EQ(analysis.findings.size(), 1U);
    EXPECT_EQ(analysis.findings[0].calcifications.size(), count);
    EXPECT_EQ(analysis.findings[0].distribution, count == 0 ? "" : "isolated");
    EXPECT_EQ(analysis.findings[0].malignancy.has_value(), count > 0);
    EXPECT_EQ(analysis.suspicion.has_value(), count > 0);
    EXPECT_EQ(analysis.message.empty(), count > 0);
  }
}

TEST(Analysis, InvertsABareImageWhoseAirIsBright)
{
  const auto   image = Specks(images::Twelve());
  const auto   pixels = ViewOf(*image);
  const double middle = pixels.height / 2.0;
  for (int y = 0; y < pixels.height; ++y)
  {
    for (int x = 0; x < pixels.width; ++x)
    {
      const bool inBreast = std::hypot(x / (0.9 * pixels.width), (y - middle) / (0.9 * middle)) < 1;
      pixels.Row(y)[x] = inBreast ? 4000 - pixels.Row(y)[x] : 4000;
    }
  }
  const float    before = pixels.Row(0)[0];
  const Analysis analysis = Analyze(*image);
  ASSERT_EQ(analysis.findings.size(), 1U);
  EXPECT_EQ(analysis.findings[0].calcifications.size(), 12U);
  EXPECT_NE(analysis.message.find("inverted"), std::string::npos);
  EXPECT_EQ(pixels.Row(0)[0], before);
}

TEST(Analysis, SuspicionTakesInEveryCandidateWhateverIsReported)
{
  std::vector<Point> places = images::Twelve();
  places.insert(places.end(), { { 15, 12 }, { 17, 15 }, { 13, 16 } });
  const auto      image = Specks(places);
  AnalysisOptions options;
  options.minConfidence = 0;
  const Analysis all = Analyze(*image, options);
  double         expected = 0;
  for (const Finding & finding : all.findings)
  {
    expected = std::max(expected, finding.confidence * *finding.malignancy);
  }
  options.minConfidence = 1;
  const Analysis none = Analyze(*image, options);
  EXPECT_GE(all.findings.size(), 2U);
  EXPECT_TRUE(none.findings.empty());
  EXPECT_EQ(all.suspicion, expected);
  EXPECT_EQ(none.suspicion, expected);
}

TEST(Analysis, GivesNoScoreWithoutGrounds)
{
  const auto     coarse = Specks(images::Twelve(), 0.3);
  const Analysis unscored = Analyze(*coarse, MarkedBy({ 50, 50, 90, 90 }, *coarse));
  EXPECT_FALSE(unscored.findings.at(0).malignancy);
  EXPECT_FALSE(unscored.suspicion);
  EXPECT_NE(unscored.message.find("pixel size"), std::string::npos);

  const auto      image = Specks(images::Twelve());
  AnalysisOptions options = MarkedBy({ 200, 200, 400, 400 }, *image);
  options.segmentation.method = Method::Paper;
  const Analysis paper = Analyze(*image, options);
  EXPECT_FALSE(paper.findings.at(0).malignancy);
  EXPECT_NE(paper.message.find("adaptive"), std::string::npos);
  options.roi = nullptr;
  EXPECT_THROW(Analyze(*image, options), Error);
}

TEST(Analysis, TheReasonsAddUpFromATypicalFindingToTheScore)
{
  const Finding finding = Analyze(*Specks(images::Twelve())).findings.at(0);
  EXPECT_EQ(finding.distribution, "grouped");
  EXPECT_EQ(finding.form, "punctate");

  std::vector<double> typical;
  for (const std::string & name : EmbeddedModel()->Features())
  {
    const FeatureRanges & ranges = EmbeddedModel()->Description().ranges[typical.size()];
    const bool            isMissing = std::isnan(finding.features[FindFeature(name).value()]);
    typical.push_back(isMissing ? NAN : (ranges.negative[1] + ranges.positive[1]) / 2);
  }
  double                score = EmbeddedModel()->Predict(typical);
  std::set<std::string> groups;
  for (const Reason & reason : finding.reasons)
  {
    score += reason.effect;
    groups.insert(reason.group);
  }
  EXPECT_NEAR(score, *finding.malignancy, 1e-12);
  EXPECT_EQ(groups, (std::set<std::string>{ "number", "extent", "shape", "density", "distribution", "context" }));
  EXPECT_EQ(Describe({ "area", 85.249, -0.0214, { 0.001234, 1, 40 }, { 18, 50, 1900.4 }, "extent" }),
            "extent -0.021 (area = 85.2; benign 0.00123 to 40, malignant 18 to 1900)");
}

TEST(Analysis, RefusesAMaskOfAnotherSize)
{
  const auto image = Specks(images::Twelve());
  const auto smaller = MaskOf(Filled({ 200, 200, 204, 204 }), *Specks({}, 0.1));
  for (const Method method : { Method::Adaptive, Method::Paper })
  {
    AnalysisOptions options;
    options.segmentation.method = method;
    options.roi = smaller;
    EXPECT_THROW(Analyze(*image, options), Error);
    options.roi = nullptr;
    options.calcifications = smaller;
    EXPECT_THROW(Analyze(*image, options), Error);
  }
}

TEST(Analysis, NamesThinAndLargeRodsInARow)
{
  // Lengths and widths in pixels.
  for (const auto & [length, width, form] :
       { std::tuple(24, 4, "fine linear or branching"), std::tuple(80, 14, "large rod-like") })
  {
    const auto       image = Specks({});
    std::vector<Box> rods;
    for (int left = 120; left < 480; left += length + 21)
    {
      rods.push_back({ left, 298, left + length, 298 + width });
    }
    const RunLengthMask shape = images::Boxes(rods);
    for (const microcalc::Run & run : shape)
    {
      std::for_each(
        ViewOf(*image).Row(run.y) + run.begin, ViewOf(*image).Row(run.y) + run.end, [](float & grey) { grey += 100; });
    }
    AnalysisOptions options;
    options.calcifications = MaskOf(shape, *image);
    const Finding finding = Analyze(*image, options).findings.at(0);
    EXPECT_EQ(finding.form, form);
    EXPECT_EQ(finding.distribution, "linear");
  }
}

TEST(EmbeddedModel, UsesNoGreyLevelAndTodaysMeasurement)
{
  EXPECT_EQ(EmbeddedModel()->Measurement(), DescribeMeasurement({}));
  EXPECT_LT(EmbeddedModel()->Bytes().size(), 5'000'000U);
  const std::vector<std::string> & used = EmbeddedModel()->Features();
  for (const FeatureDescription & feature : DescribeFeatures())
  {
    EXPECT_EQ(std::ranges::count(used, feature.name), feature.group == "texture" ? 0 : 1) << feature.name;
    EXPECT_TRUE(!feature.inGreyLevels || feature.group == "texture") << feature.name;
  }
}
} // namespace
