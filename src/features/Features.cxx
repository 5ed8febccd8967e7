#include "microcalc/Features.h"

#include "features/FurtherFeatures.h"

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

std::vector<double>
MeasureFeatures(Pixels image, Spacing spacing, const Shape & finding, FeatureSet set)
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
  }
  return values;
}
} // namespace microcalc
