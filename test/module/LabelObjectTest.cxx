#include "Images.h"

#include "itkAttributeKeepNObjectsLabelMapFilter.h"
#include "itkAttributeOpeningLabelMapFilter.h"
#include "itkCalcificationLabelMapFilter.h"
#include "itkClusterFeatureLabelMapFilter.h"
#include "itkClusterLabelMapFilter.h"

#include <gtest/gtest.h>

namespace
{
using namespace images;

class LabelObjects : public testing::Test
{
protected:
  using CalcificationMap = itk::CalcificationLabelMap<2>;
  using FindingMap = itk::FindingLabelMap<2>;

  /** Squares of 0.3 mm, 1 mm apart: a row of three with a probability of 0.6, and far below, one of five with 0.9. */
  const Float::Pointer m_Probabilities = Make(200, 300, 0.1, [](int x, int y) {
    const bool square = x >= 50 && x % 10 < 3 && y % 10 < 3;
    return square && y / 10 == 5 && x < 80 ? 0.6 : (square && y / 10 == 25 && x < 100 ? 0.9 : 0.1);
  });

  const CalcificationMap::Pointer m_Calcifications = Through<itk::CalcificationLabelMapFilter<Float>>(m_Probabilities);

  static FindingMap::Pointer
  Grouped(const CalcificationMap * calcifications)
  {
    return Through<itk::ClusterLabelMapFilter<CalcificationMap>>(calcifications,
                                                                 [](auto & filter) { filter.SetMinimumConfidence(0); });
  }
};

TEST_F(LabelObjects, ACalcificationHasItsProbabilityAndArea)
{
  ASSERT_EQ(m_Calcifications->GetNumberOfLabelObjects(), 8U);
  for (const auto & object : m_Calcifications->GetLabelObjects())
  {
    EXPECT_NEAR(object->GetProbability(), object->GetIndex(0)[1] < 100 ? 0.6 : 0.9, 1e-6);
    EXPECT_NEAR(object->GetArea(), 0.09, 1e-9);
    EXPECT_EQ(object->GetKind(), microcalc::CalcificationKind::Speck);
  }
}

TEST_F(LabelObjects, AStockFilterBeforeGroupingChangesTheFindings)
{
  using Probability = itk::Functor::ProbabilityLabelObjectAccessor<CalcificationMap::LabelObjectType>;
  const auto all = Grouped(m_Calcifications);
  ASSERT_EQ(all->GetNumberOfLabelObjects(), 2U);
  const auto likely = Grouped(Through<itk::AttributeOpeningLabelMapFilter<CalcificationMap, Probability>>(
    m_Calcifications, [](auto & filter) { filter.SetLambda(0.8); }));
  ASSERT_EQ(likely->GetNumberOfLabelObjects(), 1U);
  EXPECT_EQ(likely->GetLabelObject(1)->GetNumberOfCalcifications(), 5U);
  EXPECT_DOUBLE_EQ(likely->GetLabelObject(1)->GetConfidence(), all->GetLabelObject(1)->GetConfidence());
}

TEST_F(LabelObjects, ProbabilitiesReachTheConfidence)
{
  const double before = Grouped(m_Calcifications)->GetLabelObject(1)->GetConfidence();
  for (const auto & object : m_Calcifications->GetLabelObjects())
  {
    object->SetProbability(object->GetProbability() / 2);
  }
  EXPECT_LT(Grouped(m_Calcifications)->GetLabelObject(1)->GetConfidence(), before);
}

TEST_F(LabelObjects, FeaturesSurviveAStockFilterThatCopies)
{
  using Count = itk::Functor::NumberOfCalcificationsLabelObjectAccessor<FindingMap::LabelObjectType>;
  const auto grouped = Grouped(m_Calcifications);
  EXPECT_THROW(grouped->GetLabelObject(1)->GetFeature("calcification_count"), itk::ExceptionObject);
  const auto measured = Through<itk::ClusterFeatureLabelMapFilter<FindingMap, Float>>(
    grouped, [&](auto & filter) { filter.SetFeatureImage(m_Probabilities); });
  const auto smallest =
    Through<itk::AttributeKeepNObjectsLabelMapFilter<FindingMap, Count>>(measured, [](auto & filter) {
      filter.InPlaceOff();
      filter.ReverseOrderingOn();
      filter.SetNumberOfObjects(1);
    });
  ASSERT_EQ(smallest->GetNumberOfLabelObjects(), 1U);
  EXPECT_EQ(smallest->GetNthLabelObject(0)->GetFeature("calcification_count"), 3);
}
} // namespace
