#include "learning/Experiment.h"

#include <algorithm>

namespace microcalc
{
Design
CrossValidationDesign(const Dataset & data, std::size_t folds, unsigned repeats)
{
  Design design;
  for (unsigned seed = 1; seed <= (folds == LeaveOneOut ? 1 : repeats); ++seed)
  {
    design.push_back(StratifiedFolds(data, folds, seed));
  }
  return design;
}

ExperimentResult
RunExperiment(const Dataset &     data,
              const Design &      design,
              const LearnerList & learners,
              const Selector &    selector,
              const Threads &     threads)
{
  const std::size_t folds = design.front().size();
  ExperimentResult  result{ std::vector<Outcomes>(learners.size(),
                                                  { {}, {}, std::vector<Values>(design.size(), Values(data.Size())) }),
                            std::vector<Indices>(selector ? design.size() * folds : 0) };
  // With fewer splits than threads, the threads are better spent inside each fit.
  const std::size_t splits = design.size() * folds;
  const bool        within = splits < threads.Count();
  (within ? Threads(1) : threads).For(splits, [&](std::size_t task) {
    const Split & split = design[task / folds][task % folds];
    Indices       columns = Sequence(data.Width());
    if (selector)
    {
      result.selections[task] = selector(split.training);
      columns = result.selections[task].empty() ? columns : result.selections[task];
    }
    const Dataset rows = data.WithRows(split.training).WithColumns(columns);
    Training      training(rows, within ? threads.Part(1.0 * task / splits, (task + 1.0) / splits) : Threads(1));
    for (std::size_t learner = 0; learner < learners.size(); ++learner)
    {
      const Fitted fitted = learners[learner]->Fit(training);
      for (const std::size_t row : split.test)
      {
        result.byLearner[learner].repeats[task / folds][row] =
          fitted.Predict(Pick(data.rows[row], columns)).probability;
      }
    }
  });

  Indices tested;
  for (const Split & split : design.front())
  {
    tested.insert(tested.end(), split.test.begin(), split.test.end());
  }
  std::ranges::sort(tested);
  for (Outcomes & outcomes : result.byLearner)
  {
    outcomes.classes = Pick(data.classes, tested);
    outcomes.groups = Pick(data.groups, tested);
    for (Values & scores : outcomes.repeats)
    {
      scores = Pick(scores, tested);
    }
  }
  return result;
}

Indices
CountSelections(const std::vector<Indices> & selections, std::size_t width)
{
  Indices counts(width);
  for (const Indices & columns : selections)
  {
    for (const std::size_t column : columns)
    {
      ++counts[column];
    }
  }
  return counts;
}

Indices
MostSelected(const Indices & counts)
{
  Indices order = Sequence(counts.size());
  std::ranges::stable_sort(order, [&](auto a, auto b) { return counts[a] > counts[b]; });
  order.resize(counts.size() - std::ranges::count(counts, 0));
  return order;
}
} // namespace microcalc
