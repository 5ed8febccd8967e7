#include "microcalc/Features.h"

#include "features/ContextFeatures.h"
#include "features/FurtherFeatures.h"

#include <map>

namespace microcalc
{
std::vector<FeatureDescription>
DescribeFeatures(FeatureSet set)
{
  std::vector<FeatureDescription> descriptions;
  const auto                      add = [&](const auto & feature) { descriptions.push_back(feature.description); };
  std::for_each(PaperFeatures().begin(), PaperFeatures().end(), add);
  if (set == FeatureSet::Full)
  {
    std::for_each(FurtherFeatures().begin(), FurtherFeatures().end(), add);
    std::for_each(ContextFeatures().begin(), ContextFeatures().end(), add);
  }
  return descriptions;
}

std::vector<std::string>
FeatureNames(FeatureSet set)
{
  std::vector<std::string> names;
  for (const FeatureDescription & feature : DescribeFeatures(set))
  {
    names.push_back(feature.name);
  }
  return names;
}

std::optional<std::size_t>
FindFeature(std::string_view name)
{
  static const auto places = [] {
    std::map<std::string, std::size_t, std::less<>> all;
    for (std::string & known : FeatureNames())
    {
      all.emplace(std::move(known), all.size());
    }
    return all;
  }();
  const auto found = places.find(name);
  return found == places.end() ? std::nullopt : std::optional(found->second);
}

std::vector<double>
MeasureFeatures(Pixels image, Spacing spacing, const RunLengthMask & finding, FeatureSet set)
{
  std::vector<double> values;
  const auto          measure = [&](const auto & table, const auto & measured) {
    for (const auto & feature : table)
    {
      const double value = feature.value(measured);
      values.push_back(std::isfinite(value) ? value : statistics::Undefined);
    }
  };
  const Measurements measured(image, spacing, finding);
  measure(PaperFeatures(), measured);
  if (set == FeatureSet::Full)
  {
    measure(FurtherFeatures(), Observations(image, spacing, finding, measured));
    measure(ContextFeatures(), Context());
  }
  return values;
}

void
SetContextFeatures(Finding & finding)
{
  const auto & table = ContextFeatures();
  std::transform(table.rbegin(), table.rend(), finding.features.rbegin(), [&](const auto & feature) {
    return feature.value(finding.context);
  });
}
} // namespace microcalc
