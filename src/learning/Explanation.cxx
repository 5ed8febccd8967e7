#include "learning/Explanation.h"

#include "kernels/Statistics.h"
#include "microcalc/Table.h"
#include "support/Text.h"

namespace microcalc
{
namespace
{
/** Each feature that is tried costs a prediction, so only this many are tried for each that is wanted. */
constexpr std::size_t TriedForEach = 3;

double
TypicalValue(const FeatureRanges & ranges)
{
  return (ranges.negative[1] + ranges.positive[1]) / 2;
}

/** How strongly a value speaks for either class by itself. */
double
Importance(const FeatureRanges & ranges, double value)
{
  const double width = (ranges.negative[2] - ranges.negative[0] + ranges.positive[2] - ranges.positive[0]) / 2;
  const double apart = std::accumulate(ranges.positive.begin(), ranges.positive.end(), 0.0) / 3 -
                       std::accumulate(ranges.negative.begin(), ranges.negative.end(), 0.0) / 3;
  const double strength = std::abs(apart / width) * std::min(std::abs(value - TypicalValue(ranges)) / width, 1.5);
  return std::isfinite(strength) ? strength : 0;
}
} // namespace

std::vector<FeatureRanges>
RangesOf(const Dataset & data)
{
  std::array<Indices, 2> members;
  for (std::size_t row = 0; row < data.Size(); ++row)
  {
    members[data.classes[row]].push_back(row);
  }
  const auto quartiles = [](const Dataset & rows, std::size_t column) {
    const Values values = rows.SortedColumn(column);
    const auto   at = [&](double share) { return values.empty() ? 0 : statistics::Quantile(values, share); };
    return Quartiles{ at(0.25), at(0.5), at(0.75) };
  };
  const Dataset              negatives = data.WithRows(members[0]);
  const Dataset              positives = data.WithRows(members[1]);
  std::vector<FeatureRanges> ranges;
  for (std::size_t column = 0; column < data.Width(); ++column)
  {
    ranges.push_back({ quartiles(negatives, column), quartiles(positives, column) });
  }
  return ranges;
}

std::string
Describe(const Reason & reason)
{
  const auto brief = [](double value) {
    const double digits = value == 0 ? 0 : 2 - std::floor(std::log10(std::abs(value)));
    return FormatNumber(ParseNumber(FormatFixed(value, std::clamp(static_cast<int>(digits), 0, 9))));
  };
  const auto range = [&](const Quartiles & quartiles) { return brief(quartiles[0]) + " to " + brief(quartiles[2]); };
  return reason.feature + " = " + brief(reason.value) + (reason.effect < 0 ? " (-" : " (+") +
         FormatFixed(std::abs(reason.effect), 3) + "; benign " + range(reason.benign) + ", malignant " +
         range(reason.malignant) + ")";
}

std::vector<Reason>
Model::Explain(const std::vector<double> & values, std::size_t count) const
{
  const double                       probability = Predict(values);
  const std::vector<FeatureRanges> & ranges = m_Description.ranges;
  Indices                            order = Sequence(ranges.size());
  std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
    return Importance(ranges[a], values[a]) > Importance(ranges[b], values[b]);
  });
  order.resize(std::min(order.size(), TriedForEach * count));

  std::vector<Reason> reasons;
  for (const std::size_t feature : order)
  {
    Values changed = values;
    changed[feature] = TypicalValue(ranges[feature]);
    if (const double effect = probability - Predict(changed); effect != 0 && !std::isnan(values[feature]))
    {
      reasons.push_back(
        { Features()[feature], values[feature], effect, ranges[feature].negative, ranges[feature].positive });
    }
  }
  std::stable_sort(reasons.begin(), reasons.end(), [](const Reason & a, const Reason & b) {
    return std::abs(a.effect) > std::abs(b.effect);
  });
  reasons.resize(std::min(reasons.size(), count));
  return reasons;
}
} // namespace microcalc
