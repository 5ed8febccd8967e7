#include "learning/Learners.h"

#include "learning/Algorithms.h"
#include "learning/DefaultRecipe.h"
#include "learning/Ensembles.h"

#include <algorithm>
#include <cmath>

namespace microcalc
{
namespace
{
LearnerList
Named(std::initializer_list<const char *> names)
{
  LearnerList learners(names.size());
  std::transform(names.begin(), names.end(), learners.begin(), FindLearner);
  return learners;
}

Fitters
FittersOf(const LearnerList & learners)
{
  Fitters fitters(learners.size());
  std::transform(learners.begin(), learners.end(), fitters.begin(), [](const Learner * one) { return one->single; });
  return fitters;
}

template <SvmKernel Kernel>
Fitted
FitPaperSvm(const Dataset & data)
{
  return FitScaled(data, Scaling::Unit, [](const Dataset & scaled) {
    return FitSvm(scaled, Kernel, 1 / static_cast<double>(scaled.Width()), 1);
  });
}

Fitted
FitPaperForest(const Dataset & data)
{
  ForestSettings settings;
  settings.featuresPerNode = static_cast<std::size_t>(std::log2(data.Width())) + 1;
  return FitForest(data, settings);
}

Fitted
FitExtraTreesToRanks(const Dataset & ranks)
{
  ForestSettings settings;
  settings.extraRandom = true;
  settings.trees = 300;
  settings.featuresPerNode = static_cast<std::size_t>(std::ceil(std::sqrt(ranks.Width())));
  settings.leastLeafRows = std::max<std::size_t>(2, ranks.Size() / 300); // Bounds the size of the model.
  return FitForest(ranks, settings);
}

template <Fitter Inner>
Fitted
FitOnRanks(const Dataset & data)
{
  return FitRanked(data, Inner);
}

Fitted
FitPaperVote(Training & training)
{
  return FitVote(training, FittersOf(PaperLearners()));
}

Fitted
FitExtendedVote(Training & training)
{
  LearnerList       voters = PaperLearners();
  const LearnerList further = Named({ "logistic", "extra-trees", "adaboost" });
  voters.insert(voters.end(), further.begin(), further.end());
  return FitVote(training, FittersOf(voters));
}

template <Fitter Top>
Fitted
FitPaperStack(Training & training)
{
  return FitStack(training,
                  FittersOf(PaperLearners()),
                  /*innerFolds*/ 10,
                  StackInput::Probabilities,
                  [](const Dataset & metaFeatures) { return FitCalibrated(metaFeatures, Top); });
}
} // namespace

const std::vector<Learner> &
Learners()
{
  static const std::vector<Learner> learners{
    { "knn", "five nearest neighbours (Weka's IBk)", FitNeighbours },
    { "mlp", "a perceptron with one hidden layer", FitPerceptron },
    { "tree", "a pruned C4.5 tree (Weka's J48)", FitPrunedTree },
    { "forest", "a random forest of 100 trees", FitPaperForest },
    { "svm-linear", "an SVM with a linear kernel", FitPaperSvm<SvmKernel::Linear> },
    { "svm-poly", "an SVM with a cubic kernel", FitPaperSvm<SvmKernel::Cubic> },
    { "svm-rbf", "an SVM with a Gaussian kernel", FitPaperSvm<SvmKernel::Radial> },
    { "svm-sigmoid", "an SVM with a sigmoid kernel", FitPaperSvm<SvmKernel::Sigmoid> },
    { "bayes", "naive Bayes", FitBayes },
    { "logistic", "ridge logistic regression on ranks", FitOnRanks<FitLogisticToRanks> },
    { "extra-trees", "extremely randomised trees on ranks", FitOnRanks<FitExtraTreesToRanks> },
    { "adaboost", "AdaBoost on ten decision stumps", FitBoostedStumps },
    { "vote", "the share of votes of the paper's nine, knn to bayes", nullptr, FitPaperVote },
    { "vote-extended", "the share of votes of all twelve above", nullptr, FitExtendedVote },
    { "stack", "the nine under naive Bayes, calibrated", nullptr, FitPaperStack<FitBayes> },
    { "stack-adaboost", "the nine under AdaBoost, calibrated", nullptr, FitPaperStack<FitBoostedStumps> },
    { "default", "the recipe of the embedded model: a calibrated stack on ranks", nullptr, FitDefaultRecipe },
  };
  return learners;
}

Fitted
Learner::Fit(Training & training) const
{
  const Dataset & data = training.Data();
  if (!data.HasBothClasses())
  {
    return FitPrior(data, data.Width());
  }
  return single != nullptr ? training.Fit({ single })[0] : ensemble(training);
}

LearnerList
PaperLearners()
{
  return Named({ "knn", "mlp", "tree", "forest", "svm-linear", "svm-poly", "svm-rbf", "svm-sigmoid", "bayes" });
}

const Learner *
FindLearner(const std::string & name)
{
  const auto found = std::ranges::find_if(Learners(), [&](auto & l) { return l.name == name; });
  return found == Learners().end() ? nullptr : &*found;
}
} // namespace microcalc
