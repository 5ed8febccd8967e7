#include "learning/Metrics.h"

#include "learning/Arithmetic.h"
#include "learning/Bootstrap.h"

#include <algorithm>

namespace microcalc
{
namespace
{
/** Rows that share a score. */
struct Tie
{
  double  score;
  Indices rows;
};

/** From the highest score down. */
std::vector<Tie>
RankScores(const std::vector<Values> & repeats)
{
  std::vector<std::pair<double, std::size_t>> entries;
  for (const Values & scores : repeats)
  {
    for (std::size_t row = 0; row < scores.size(); ++row)
    {
      entries.emplace_back(scores[row], row);
    }
  }
  std::sort(entries.rbegin(), entries.rend());
  std::vector<Tie> ties;
  for (const auto & [score, row] : entries)
  {
    if (ties.empty() || ties.back().score != score)
    {
      ties.push_back({ score, {} });
    }
    ties.back().rows.push_back(row);
  }
  return ties;
}

ClassWeights
WeighTie(const Tie & tie, const Outcomes & outcomes, const Values & groupWeights)
{
  ClassWeights weights;
  for (const std::size_t row : tie.rows)
  {
    weights.of[outcomes.classes[row]] += groupWeights[outcomes.groups[row]];
  }
  return weights;
}

Values
EqualGroupWeights(const Outcomes & outcomes)
{
  Values weights(*std::ranges::max_element(outcomes.groups) + 1);
  for (const std::size_t group : outcomes.groups)
  {
    weights[group] = 1;
  }
  return weights;
}

/** In the order of Performance. The AUC is NaN if a class has no weight. */
std::array<double, 4>
WeightedMeasures(const std::vector<Tie> & ties, const Outcomes & outcomes, const Values & groupWeights)
{
  ClassWeights all;
  ClassWeights called;
  double       concordant = 0;
  for (const Tie & tie : ties)
  {
    const ClassWeights here = WeighTie(tie, outcomes, groupWeights);
    concordant += here.of[0] * (all.of[1] + here.of[1] / 2);
    all = all + here;
    called = tie.score > DecisionThreshold ? all : called;
  }
  const double cleared = all.of[0] - called.of[0];
  return { concordant / (all.of[0] * all.of[1]),
           (called.of[1] + cleared) / all.Total(),
           called.of[1] / all.of[1],
           cleared / all.of[0] };
}
} // namespace

Performance
MeasurePerformance(const Outcomes & outcomes)
{
  std::vector<std::vector<Tie>> rankings;
  rankings.reserve(outcomes.repeats.size());
  for (const Values & scores : outcomes.repeats)
  {
    rankings.push_back(RankScores({ scores }));
  }
  const auto measure = [&](const Values & groupWeights) {
    std::array<Values, 4> byRepeat;
    for (const auto & ties : rankings)
    {
      const auto measures = WeightedMeasures(ties, outcomes, groupWeights);
      for (std::size_t i = 0; i < measures.size(); ++i)
      {
        byRepeat[i].push_back(measures[i]);
      }
    }
    return byRepeat;
  };

  const auto intervals = BootstrapOverPatients(outcomes.groups, [&](const Values & groupWeights) {
    const auto byRepeat = measure(groupWeights);
    Values     means;
    for (const Values & values : byRepeat)
    {
      means.push_back(std::isnan(byRepeat[0][0]) ? NAN : MeanAndVariance(values, 1).first);
    }
    return means;
  });

  const auto byRepeat = measure(EqualGroupWeights(outcomes));
  const auto estimate = [&](std::size_t i) {
    const auto [mean, variance] = MeanAndVariance(byRepeat[i], 1);
    return Estimate{ mean, std::sqrt(variance), intervals[i].low, intervals[i].high, byRepeat[i] };
  };
  return { estimate(0), estimate(1), estimate(2), estimate(3) };
}

std::vector<Estimate>
CompareAucs(const Outcomes & a, const Outcomes & b)
{
  const std::array rankings{ RankScores(a.repeats), RankScores(b.repeats) };
  return BootstrapOverPatients(a.groups, [&](const Values & weights) {
    const double first = WeightedMeasures(rankings[0], a, weights)[0];
    const double second = WeightedMeasures(rankings[1], b, weights)[0];
    return Values{ first, second, first - second };
  });
}

std::vector<Point>
RocCurve(const Outcomes & outcomes)
{
  const Values       equal = EqualGroupWeights(outcomes);
  std::vector<Point> curve(1);
  ClassWeights       above;
  for (const Tie & tie : RankScores(outcomes.repeats))
  {
    above = above + WeighTie(tie, outcomes, equal);
    curve.push_back({ above.of[0], above.of[1] });
  }
  for (Point & point : curve)
  {
    point = { point.x / above.of[0], point.y / above.of[1] };
  }
  return curve;
}

std::vector<Point>
CalibrationCurve(const Outcomes & outcomes)
{
  // Tied rows share their outcomes, or a border within a tie would depend on the order of the table.
  const Values       equal = EqualGroupWeights(outcomes);
  std::vector<Point> rows;
  for (const Tie & tie : RankScores(outcomes.repeats))
  {
    const ClassWeights weights = WeighTie(tie, outcomes, equal);
    rows.insert(rows.end(), tie.rows.size(), { tie.score, weights.of[1] / weights.Total() });
  }
  std::ranges::reverse(rows);

  std::vector<Point> curve(std::min<std::size_t>(5, rows.size()));
  for (std::size_t group = 0; group < curve.size(); ++group)
  {
    const std::size_t first = group * rows.size() / curve.size();
    const std::size_t last = (group + 1) * rows.size() / curve.size();
    for (std::size_t row = first; row < last; ++row)
    {
      curve[group].x += rows[row].x / static_cast<double>(last - first);
      curve[group].y += rows[row].y / static_cast<double>(last - first);
    }
  }
  return curve;
}

double
CalibrationError(const Outcomes & outcomes)
{
  Values gaps;
  for (const Values & scores : outcomes.repeats)
  {
    for (const Point & group : CalibrationCurve({ outcomes.classes, outcomes.groups, { scores } }))
    {
      gaps.push_back(std::abs(group.x - group.y));
    }
  }
  return MeanAndVariance(gaps, 0).first;
}
} // namespace microcalc
