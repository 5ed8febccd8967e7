#include "learning/Explanation.h"

#include "kernels/Statistics.h"
#include "microcalc/Features.h"
#include "microcalc/Table.h"
#include "support/Text.h"

#include <map>
#include <utility>

namespace microcalc
{
namespace
{
bool
HasAnyOf(const std::string & name, std::initializer_list<const char *> parts)
{
  return std::ranges::any_of(parts, [&](const char * part) { return name.contains(part); });
}

/** As a reader of mammograms would group it. */
const char *
ReasonGroupOf(const FeatureDescription & feature)
{
  const auto has = [&](std::initializer_list<const char *> parts) { return HasAnyOf(feature.name, parts); };
  const std::pair<bool, const char *> groups[] = {
    { feature.group == "texture", "density" },
    { has({ "amorphous_count", "morphic_count", "punctate_count", "round_count" }), "number" },
    { feature.group == "form" || has({ "rod_" }), "shape" },
    { has({ "stray_", "artery_", "skin_", "periphery", "diffuseness" }), "context" },
    { has({ "_per_mm2", "calcified_share", "neighbour_", "duct_", "orientation_", "stringiness" }), "distribution" },
    { has({ "_count", "faint_", "area_sum", "_components" }), "number" },
    { has({ "hull_", "_axis_", "centroid_", "core_area" }), "extent" },
    { feature.group == "arrangement" || has({ "cluster_" }), "distribution" },
    { has({ "band", "_level", "height", "salience", "opacity", "core_" }) && !has({ "tissue_" }), "density" },
    { feature.group == "tissue", "context" },
    { true, "shape" },
  };
  return std::find_if(std::begin(groups), std::end(groups), [](const auto & group) { return group.first; })->second;
}

/** The places of the features that have values, by group. */
std::map<std::string, Indices>
GroupFeatures(const std::vector<std::string> & features, const Values & values)
{
  static const auto groupOf = [] {
    std::map<std::string, std::string> groups;
    for (const FeatureDescription & feature : DescribeFeatures())
    {
      groups[feature.name] = ReasonGroupOf(feature);
    }
    return groups;
  }();
  std::map<std::string, Indices> members;
  for (std::size_t feature = 0; feature < features.size(); ++feature)
  {
    if (const auto found = groupOf.find(features[feature]); !std::isnan(values[feature]))
    {
      members[found == groupOf.end() ? "other" : found->second].push_back(feature);
    }
  }
  return members;
}

double
TypicalValue(const FeatureRanges & ranges)
{
  return (ranges.negative[1] + ranges.positive[1]) / 2;
}

/** How strongly a value speaks for the positive class by itself. One that a reader cannot see in the image counts less.
 */
double
Evidence(const std::string & name, const FeatureRanges & ranges, double value)
{
  const double width = (ranges.negative[2] - ranges.negative[0] + ranges.positive[2] - ranges.positive[0]) / 2 + 1e-3;
  const double apart = std::accumulate(ranges.positive.begin(), ranges.positive.end(), 0.0) / 3 -
                       std::accumulate(ranges.negative.begin(), ranges.negative.end(), 0.0) / 3;
  const double strength = apart / width * std::clamp((value - TypicalValue(ranges)) / width, -1.5, 1.5);
  const bool   isAbstract = HasAnyOf(
    name, { "curve", "band", "graph", "ring", "spot", "around_", "_sd", "varia", "faint_", "ness_max", "ncy_max" });
  return std::isfinite(strength) ? strength * (isAbstract ? 0.01 : 1) : 0;
}

std::string
Signed(double effect)
{
  return (effect < 0 ? "-" : "+") + FormatFixed(std::abs(effect), 3);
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
  ranges.reserve(data.Width());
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
  return reason.group + " " + Signed(reason.effect) + " (" + reason.feature + " = " + brief(reason.value) +
         "; benign " + range(reason.benign) + ", malignant " + range(reason.malignant) + ")";
}

double
BaselineOf(double score, const std::vector<Reason> & reasons)
{
  return std::accumulate(
    reasons.begin(), reasons.end(), score, [](double rest, const Reason & reason) { return rest - reason.effect; });
}

std::vector<std::string>
Describe(double score, const std::vector<Reason> & reasons)
{
  std::vector<std::string> lines(reasons.empty() ? 0 : 1, "baseline " + Signed(BaselineOf(score, reasons)));
  for (const Reason & reason : reasons)
  {
    lines.push_back(Describe(reason));
  }
  return lines;
}

std::vector<Reason>
Model::Explain(const std::vector<double> & values) const
{
  const double                       probability = Predict(values);
  const std::vector<FeatureRanges> & ranges = m_Description.ranges;
  const auto groups = GroupFeatures(ranges.empty() ? std::vector<std::string>() : Features(), values);

  // The groups become typical one by one, in one order and then in its reverse. The mean of the two changes is a
  // group's Shapley value wherever groups interact only in pairs, at 12 predictions in place of 63.
  std::map<std::string, double> effects;
  const auto                    walk = [&](auto first, const auto & last) {
    Values changed = values;
    for (double before = probability; first != last; ++first)
    {
      for (const std::size_t feature : first->second)
      {
        changed[feature] = TypicalValue(ranges[feature]);
      }
      const double after = Predict(changed);
      effects[first->first] += (std::exchange(before, after) - after) / 2;
    }
  };
  walk(groups.begin(), groups.end());
  walk(groups.rbegin(), groups.rend());

  std::vector<Reason> reasons;
  for (const auto & [group, members] : groups)
  {
    const double sign = std::copysign(1.0, effects[group]);
    const auto   agreement = [&](std::size_t feature) {
      return sign * Evidence(Features()[feature], ranges[feature], values[feature]);
    };
    const std::size_t lead =
      *std::ranges::max_element(members, [&](auto a, auto b) { return agreement(a) < agreement(b); });
    reasons.push_back(
      { Features()[lead], values[lead], effects[group], ranges[lead].negative, ranges[lead].positive, group });
  }
  std::ranges::stable_sort(reasons,
                           [](const Reason & a, const Reason & b) { return std::abs(a.effect) > std::abs(b.effect); });
  return reasons;
}
} // namespace microcalc
