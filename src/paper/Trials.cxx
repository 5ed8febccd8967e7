#include "paper/Trials.h"

#include "learning/FeatureChoice.h"
#include "learning/Selection.h"
#include "paper/Cache.h"
#include "support/Text.h"

namespace microcalc
{
namespace
{
/** The learners of a trial share their fits, so the stack's companions cost little. */
std::vector<std::pair<Trial, Names>>
TrialPlan()
{
  std::vector<std::pair<Trial, Names>> plan;
  for (const char * group : { "size", "shape", "texture" })
  {
    plan.push_back({ { group }, { "vote" } });
    plan.push_back({ { group, Scheme::Selecting }, { "vote" } });
  }
  Names all{ "vote", "stack", "vote-extended" };
  for (const Learner * learner : PaperLearners())
  {
    all.push_back(learner->name);
  }
  plan.push_back({ { "paper" }, all });
  plan.push_back({ { "paper-four" }, { "vote", "stack" } });
  plan.push_back({ { "paper-two" }, { "vote", "stack", "stack-adaboost" } });
  plan.push_back({ { "paper", Scheme::SelectingCommon }, { "vote", "stack" } });
  for (const char * set : { "paper", "paper-four", "paper-two" })
  {
    plan.push_back({ { set, Scheme::LeaveOut }, { "vote", "stack" } });
  }
  for (const char * set : { "paper", "paper-four" })
  {
    plan.push_back({ { set, Scheme::TenFolds, SmallBlocks }, { "stack" } });
    plan.push_back({ { set, Scheme::LeaveOut, SmallBlocks }, { "stack" } });
  }
  return plan;
}
} // namespace

Trials::Trials(const Cohort & measured, const StudyOptions & options, const Threads::Observer & progress)
  : cohort(measured)
{
  for (const Table & table : cohort.features)
  {
    m_Examples.emplace_back(table, "malignant").RequireTwoPatientsEach();
  }
  labels = m_Examples[Enhanced].Take({});
  tenFolds = CrossValidationDesign(labels, 10, options.repeats);

  const Dataset unenhanced = m_Examples[Unenhanced].Take(ExpandFeatureName("paper"));
  const Dataset enhanced = m_Examples[Enhanced].Take(ExpandFeatureName("paper"));
  for (const auto & splits : tenFolds)
  {
    for (const Split & split : splits)
    {
      selections[FromUnenhanced].push_back(SelectFeatures(unenhanced.WithRows(split.training)));
      selections[FromEnhanced].push_back(SelectFeatures(enhanced.WithRows(split.training)));
      selections[FromBoth].push_back(CommonColumns(selections[FromUnenhanced].back(), selections[FromEnhanced].back()));
    }
  }

  const auto plan = TrialPlan();
  Values     effort{ 0 }; // A running sum, for the progress report.
  for (const auto & [trial, learners] : plan)
  {
    const double fits = trial.scheme == Scheme::LeaveOut ? labels.GroupCount() : selections[FromUnenhanced].size();
    const double inner = learners == Names{ "vote" } ? 1 : 11;
    effort.push_back(effort.back() + fits * inner * (20 + ExpandFeatureName(trial.features).size()));
  }
  const Threads threads(options.workers.jobs, progress);
  for (std::size_t i = 0; i < plan.size(); ++i)
  {
    Run(plan[i].first, plan[i].second, options, threads.Part(effort[i] / effort.back(), effort[i + 1] / effort.back()));
  }
}

void
Trials::Run(const Trial & trial, const Names & learners, const StudyOptions & options, const Threads & threads)
{
  const Names   features = ExpandFeatureName(trial.features);
  const Dataset data = m_Examples[trial.variant].Take(features);
  const Design  design = trial.scheme == Scheme::LeaveOut ? CrossValidationDesign(data, LeaveOneOut, 1) : tenFolds;
  std::vector<Dataset> sources;
  if (trial.scheme == Scheme::Selecting || trial.scheme == Scheme::SelectingCommon)
  {
    sources.push_back(data);
  }
  if (trial.scheme == Scheme::SelectingCommon)
  {
    sources.push_back(m_Examples[Unenhanced].Take(features));
  }
  const Selector select = [&](const Indices & rows) {
    std::vector<Dataset> training(sources.size());
    std::transform(sources.begin(), sources.end(), training.begin(), [&](auto & all) { return all.WithRows(rows); });
    return SelectCommonFeatures(training);
  };

  Names key{ Checksum(data), JoinWords(learners), std::to_string(design.size()), std::to_string(design[0].size()) };
  for (const Dataset & source : sources)
  {
    key.push_back(Checksum(source));
  }
  // Rows: the mean number of features selected, then each learner's repeats.
  const std::vector<Values> rows = UnpackRows(Remembered(options.cache, JoinWords(key, "\n"), [&] {
    LearnerList list(learners.size());
    std::transform(learners.begin(), learners.end(), list.begin(), FindLearner);
    const ExperimentResult result = RunExperiment(data, design, list, sources.empty() ? Selector() : select, threads);
    std::vector<Values>    packed{ { 0 } };
    for (const Indices & columns : result.selections)
    {
      packed[0][0] += static_cast<double>(columns.size()) / static_cast<double>(result.selections.size());
    }
    for (const Outcomes & outcomes : result.byLearner)
    {
      packed.insert(packed.end(), outcomes.repeats.begin(), outcomes.repeats.end());
    }
    return PackRows(packed);
  }));

  selected[trial] = rows[0][0];
  for (std::size_t i = 0; i < learners.size(); ++i)
  {
    const auto first = rows.begin() + 1 + i * design.size();
    m_Results[trial].emplace(
      learners[i], NamedOutcomes{ learners[i], { data.classes, data.groups, { first, first + design.size() } } });
  }
}
} // namespace microcalc
