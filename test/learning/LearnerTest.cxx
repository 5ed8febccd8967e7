#include "Samples.h"

#include "learning/Algorithms.h"
#include "learning/Experiment.h"
#include "learning/Selection.h"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <algorithm>
#include <set>

namespace microcalc::test
{
class EveryLearner : public testing::TestWithParam<std::size_t>
{
protected:
  const Learner & m_Learner = Learners()[GetParam()];
};

TEST_P(EveryLearner, SeparatesSeparateClassesOnNewRows)
{
  const Model   model = Train(m_Learner, Sample(60, 2, 5, 1));
  const Dataset fresh = Sample(40, 2, 5, 2);
  for (std::size_t row = 0; row < fresh.Size(); ++row)
  {
    Values values = fresh.rows[row];
    values[0] = fresh.classes[row] == 1 ? 5.5 : 0.5;
    EXPECT_EQ(model.Predict(values) > 0.5, fresh.classes[row] == 1);
  }
}

TEST_P(EveryLearner, GivesTheSameBytesOnAnyNumberOfThreads)
{
  const Dataset data = Sample(40, 5, 0.5, 1, 0.1);
  EXPECT_EQ(Train(m_Learner, data, 1).Bytes(), Train(m_Learner, data, 3).Bytes());
}

TEST_P(EveryLearner, PredictsTheSameOnceSavedAndLoaded)
{
  const Model model = Train(m_Learner, Sample(40, 5, 0.5, 1, 0.1));
  const Model loaded = Model::FromBytes(model.Bytes(), "model");
  for (const Values & row : Sample(20, 5, 0.5, 2, 0.2).rows)
  {
    EXPECT_EQ(loaded.Predict(row), model.Predict(row));
  }
}

TEST_P(EveryLearner, GivesAProbabilityForAwkwardRows)
{
  for (const std::size_t rows : { 3, 4, 9 })
  {
    Dataset data = Sample(rows, 5, 0.5, 1, 0.3);
    for (Values & row : data.rows)
    {
      row[1] = 7;
      row[2] = NAN;
      row[3] *= 1e100;
    }
    const Model model = Model::FromBytes(Train(m_Learner, data).Bytes(), "model");
    for (const double value : { 0.0, 1e300, -1e300, HUGE_VAL, std::nan("") })
    {
      EXPECT_NEAR(model.Predict(Values(5, value)), 0.5, 0.5);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Learning, EveryLearner, testing::Range<std::size_t>(0, Learners().size()), [](const auto & i) {
  std::string name = Learners()[i.param].name;
  std::ranges::replace(name, '-', '_');
  return name;
});

TEST(Perceptron, IsTheSameOnEveryInstructionSet)
{
  for (const std::size_t width : { 2, 9, 33 })
  {
    const Dataset     data = Sample(20, width, 0.5, 1);
    const std::string expected = Train(*FindLearner("mlp"), data).Bytes();
    for (const auto target : hwy::SupportedAndGeneratedTargets())
    {
      hwy::SetSupportedTargetsForTest(target);
      EXPECT_EQ(Train(*FindLearner("mlp"), data).Bytes(), expected) << hwy::TargetName(target);
    }
    hwy::SetSupportedTargetsForTest(0);
  }
}

TEST(Perceptron, LearnsWhatNoLineCanSeparate)
{
  Dataset data = Sample(200, 6, 0, 1);
  for (std::size_t row = 0; row < data.Size(); ++row)
  {
    data.classes[row] = (data.rows[row][0] > 0.5) != (data.rows[row][1] > 0.5) ? 1 : 0;
  }
  const Model model = Train(*FindLearner("mlp"), data);
  for (const double x : { 0.2, 0.8 })
  {
    for (const double y : { 0.2, 0.8 })
    {
      EXPECT_EQ(model.Predict({ x, y, 0.5, 0.5, 0.5, 0.5 }) > 0.5, x != y);
    }
  }
}

TEST(Logistic, FindsTheLogOddsOfEachValueOfABinaryFeature)
{
  const Dataset data{ { { 0 }, { 0 }, { 0 }, { 0 }, { 1 }, { 1 }, { 1 } }, { 0, 0, 0, 1, 0, 1, 1 }, Sequence(7) };
  const Fitted  free = FitLogistic(data, { 1e-9 });
  EXPECT_NEAR(free.Predict({ 0 }).probability, 1.0 / 4, 1e-5);
  EXPECT_NEAR(free.Predict({ 1 }).probability, 2.0 / 3, 1e-5);
  const Fitted bounded = FitLogistic(data, { 1e-9, 0, 3 });
  EXPECT_NEAR(bounded.Predict({ 1 }).logOdds - bounded.Predict({ 0 }).logOdds, 3, 1e-12);
}

TEST(Svm, PutsTheBoundaryMidwayInLargeTablesToo)
{
  for (const std::size_t rows : { 40, 2600 })
  {
    Dataset data = Sample(rows, 1, 3, 1);
    data.rows[0] = { 1 };
    data.rows[2] = { 3 };
    const Fitted fitted = FitSvm(data, SvmKernel::Linear, 1, 100);
    EXPECT_NEAR(fitted.Predict({ 2 }).logOdds, 0, 0.01);
    EXPECT_NEAR(fitted.Predict({ 3 }).logOdds, 1, 0.01);
  }
}

TEST(DefaultRecipe, IgnoresARisingTransformOfAFeature)
{
  const Dataset data = Sample(60, 3, 0.5, 1);
  Dataset       stretched = data;
  for (Values & row : stretched.rows)
  {
    row[0] = std::exp(30 * row[0]);
  }
  const Model plain = Train(*FindLearner("default"), data);
  const Model heavy = Train(*FindLearner("default"), stretched);
  for (std::size_t row = 0; row < data.Size(); ++row)
  {
    EXPECT_EQ(plain.Predict(data.rows[row]), heavy.Predict(stretched.rows[row]));
  }
}

TEST(Vote, IsTheShareOfItsLearnersThatSayPositive)
{
  const Dataset data = Sample(40, 3, 0.3, 1);
  LearnerList   learners = PaperLearners();
  learners.push_back(FindLearner("vote"));
  const auto results = RunExperiment(data, CrossValidationDesign(data, 4, 1), learners, {}, Threads(2)).byLearner;
  for (std::size_t row = 0; row < data.Size(); ++row)
  {
    const auto votes =
      std::count_if(results.begin(), results.end() - 1, [&](auto & r) { return r.repeats[0][row] > 0.5; });
    EXPECT_DOUBLE_EQ(results.back().repeats[0][row], votes / 9.0);
  }
}

TEST(Training, KeepsAPatientOutOfTheInnerFoldThatJudgesHer)
{
  Dataset data = Sample(60, 1, 0, 1);
  for (std::size_t row = 0; row < data.Size(); ++row)
  {
    data.rows[row] = { static_cast<double>(data.groups[row]) };
  }
  // A learner that says only whether it has seen the patient whose number the row holds.
  static const Predictor memory{ "memory", 1, nullptr, [](const Fitted & fitted, const Values & row) {
                                  return Prediction::FromProbability(
                                    std::ranges::count(fitted.arrays[0], row[0]) > 0 ? 1 : 0);
                                } };
  const Fitter memorise = [](const Dataset & rows) { return Fitted{ &memory, { rows.SortedColumn(0) } }; };
  Training     training(data, Threads(2));
  const auto   heldOut = training.HoldOut({ memorise }, 10);
  const auto   onAll = training.Fit({ memorise });
  for (std::size_t row = 0; row < data.Size(); ++row)
  {
    EXPECT_EQ(heldOut[0][row].probability, 0);
    EXPECT_EQ(onAll[0].Predict(data.rows[row]).probability, 1);
  }
}

TEST(Folds, TestEachRowOnceAndNeverPartAPatient)
{
  for (unsigned seed = 1; seed <= 50; ++seed)
  {
    RandomGenerator random(seed);
    Dataset         data = Sample(10 + random.Below(80), 1, 0, seed);
    std::generate(data.groups.begin(), data.groups.end(), [&] { return 7 * random.Below(25); });
    Indices tested;
    for (const Split & split : StratifiedFolds(data, 2 + random.Below(30), seed))
    {
      ASSERT_FALSE(split.test.empty());
      EXPECT_EQ(split.test.size() + split.training.size(), data.Size());
      EXPECT_EQ(data.WithRows(split.test).GroupCount() + data.WithRows(split.training).GroupCount(), data.GroupCount());
      tested.insert(tested.end(), split.test.begin(), split.test.end());
    }
    std::ranges::sort(tested);
    EXPECT_EQ(tested, Sequence(data.Size()));
  }
}

TEST(Folds, ShareOutTheClassesEvenlyAndDifferBySeed)
{
  const Dataset     data = Sample(200, 1, 0, 1);
  std::set<Indices> seen;
  for (const auto & splits : CrossValidationDesign(data, 10, 10))
  {
    for (const Split & split : splits)
    {
      EXPECT_EQ(split.test.size(), 20U);
      EXPECT_EQ(data.WithRows(split.test).Positives(), 10U);
      seen.insert(split.test);
    }
  }
  EXPECT_EQ(seen.size(), 100U);
}

TEST(Selection, TakesTheSignalOnceAndNoNoise)
{
  Dataset data = Sample(200, 6, 0.7, 1);
  for (Values & row : data.rows)
  {
    row[3] = 2 * row[0];
    row[4] = 1;
    row[5] = NAN;
  }
  EXPECT_EQ(SelectFeatures(data), Indices{ 0 });
  EXPECT_EQ(SelectFeatures(data.WithColumns({ 1, 2, 4, 5 })), Indices{});
  EXPECT_EQ(SelectCommonFeatures({ data.WithColumns({ 0, 1 }), data.WithColumns({ 1, 0 }) }), Indices{});
}
} // namespace microcalc::test
