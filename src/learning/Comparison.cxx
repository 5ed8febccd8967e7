#include "learning/Comparison.h"

#include "learning/Arithmetic.h"
#include "support/Text.h"

#include <algorithm>
#include <limits>
#include <map>

namespace microcalc
{
namespace
{
constexpr double Untestable = std::numeric_limits<double>::quiet_NaN();

/** No difference at all is no evidence, even where nothing varies. */
double
Standardise(double difference, double variance)
{
  return std::abs(difference) < 1e-12 ? 0 : std::abs(difference) / std::sqrt(std::max(variance, 0.0));
}

/** Both tails of Student's distribution, by the finite series of Abramowitz and Stegun 26.7.3 and 26.7.4. */
double
StudentTails(double t, std::size_t degrees)
{
  const double angle = std::atan(t / std::sqrt(degrees));
  const double cosine = std::cos(angle);
  const bool   odd = degrees % 2 == 1;
  double       sum = 0;
  double       term = odd ? cosine : 1;
  for (std::size_t power = odd ? 1 : 0; power + 2 <= degrees; power += 2)
  {
    sum += term;
    term *= cosine * cosine * static_cast<double>(power + 1) / static_cast<double>(power + 2);
  }
  sum *= std::sin(angle);
  return std::max(std::numeric_limits<double>::epsilon(), 1 - (odd ? (angle + sum) / std::acos(0.0) : sum));
}

/** For each row, the share of the other class that it is correctly ordered against. */
Values
Placements(Values scores, const std::vector<int> & classes)
{
  std::array<Values, 2> sorted;
  for (std::size_t row = 0; row < scores.size(); ++row)
  {
    sorted[classes[row]].push_back(scores[row]);
  }
  for (Values & values : sorted)
  {
    std::ranges::sort(values);
  }
  for (std::size_t row = 0; row < scores.size(); ++row)
  {
    const Values & others = sorted[1 - classes[row]];
    const auto [low, high] = std::equal_range(others.begin(), others.end(), scores[row]);
    const double below = static_cast<double>((low - others.begin()) + (high - others.begin())) / 2 / others.size();
    scores[row] = classes[row] == 1 ? below : 1 - below;
  }
  return scores;
}

double
AccuracyOn(const Outcomes & outcomes, std::size_t repeat, const Indices & rows)
{
  const auto correct = std::ranges::count_if(rows, [&](std::size_t row) {
    return (outcomes.repeats[repeat][row] > DecisionThreshold) == (outcomes.classes[row] == 1);
  });
  return static_cast<double>(correct) / static_cast<double>(rows.size());
}

double
CorrectedResampledTTest(const Outcomes & a, const Outcomes & b, const Design & design)
{
  if (design.front().size() < 2)
  {
    return Untestable;
  }
  Values differences;
  double tested = 0;
  double trained = 0;
  for (std::size_t repeat = 0; repeat < design.size(); ++repeat)
  {
    for (const Split & split : design[repeat])
    {
      differences.push_back(AccuracyOn(a, repeat, split.test) - AccuracyOn(b, repeat, split.test));
      tested += split.test.size();
      trained += split.training.size();
    }
  }
  const auto [mean, variance] = MeanAndVariance(differences, 1);
  return StudentTails(Standardise(mean, variance * (1.0 / differences.size() + tested / trained)),
                      differences.size() - 1);
}
} // namespace

double
DeLongTest(const Outcomes & a, const Outcomes & b)
{
  Values differences(a.classes.size());
  for (std::size_t repeat = 0; repeat < a.repeats.size(); ++repeat)
  {
    const Values first = Placements(a.repeats[repeat], a.classes);
    const Values second = Placements(b.repeats[repeat], a.classes);
    for (std::size_t row = 0; row < differences.size(); ++row)
    {
      differences[row] += (first[row] - second[row]) / static_cast<double>(a.repeats.size());
    }
  }
  ClassWeights rows;
  double       difference = 0;
  for (std::size_t row = 0; row < differences.size(); ++row)
  {
    difference += a.classes[row] * differences[row];
    ++rows.of[a.classes[row]];
  }
  difference /= rows.of[1];

  std::array<std::map<std::size_t, double>, 2> residuals; // By class and patient.
  for (std::size_t row = 0; row < differences.size(); ++row)
  {
    residuals[a.classes[row]][a.groups[row]] += (differences[row] - difference) / rows.of[a.classes[row]];
  }
  if (residuals[0].size() < 2 || residuals[1].size() < 2)
  {
    return Untestable;
  }
  const auto unbias = [](double count) { return count / (count - 1); };
  double     variance = 0;
  for (const auto & ofClass : residuals)
  {
    for (const auto & entry : ofClass)
    {
      variance += unbias(ofClass.size()) * entry.second * entry.second;
    }
  }
  const auto patients = static_cast<double>(Dataset{ {}, {}, a.groups }.GroupCount());
  for (const auto & [patient, residual] : residuals[0])
  {
    const auto other = residuals[1].find(patient);
    variance += other == residuals[1].end() ? 0 : 2 * unbias(patients) * residual * other->second;
  }
  return std::erfc(Standardise(difference, variance) / std::sqrt(2.0));
}

double
UnpairedTTest(const Values & a, const Values & b)
{
  if (a.size() < 2 || b.size() < 2)
  {
    return Untestable;
  }
  const auto [meanA, varianceA] = MeanAndVariance(a, 0);
  const auto [meanB, varianceB] = MeanAndVariance(b, 0);
  const std::size_t degrees = a.size() + b.size() - 2;
  const double      pooled = (varianceA * a.size() + varianceB * b.size()) / static_cast<double>(degrees);
  return StudentTails(Standardise(meanA - meanB, pooled / a.size() + pooled / b.size()), degrees);
}

PValues
Compare(const Outcomes & a, const Outcomes & b, const Design & design)
{
  const auto accuracies = [](const Outcomes & outcomes) {
    Values byRepeat(outcomes.repeats.size());
    for (std::size_t repeat = 0; repeat < byRepeat.size(); ++repeat)
    {
      byRepeat[repeat] = AccuracyOn(outcomes, repeat, Sequence(outcomes.classes.size()));
    }
    return byRepeat;
  };
  return { UnpairedTTest(accuracies(a), accuracies(b)), CorrectedResampledTTest(a, b, design), DeLongTest(a, b) };
}

std::string
FormatPValue(double p)
{
  if (std::isnan(p))
  {
    return "not defined";
  }
  return p < 0.001 ? "< 0.001" : "= " + FormatFixed(p, 3);
}
} // namespace microcalc
