#include "microcalc/Features.h"

#include "features/PaperFeatures.h"

namespace microcalc
{
std::vector<FeatureDescription>
DescribeFeatures(FeatureSet /*set*/)
{
  std::vector<FeatureDescription> descriptions;
  for (const auto & feature : PaperFeatures())
  {
    descriptions.push_back(feature.description);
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
MeasureFeatures(Pixels image, Spacing spacing, const Shape & finding, FeatureSet /*set*/)
{
  const Measurements  measurements(image, spacing, finding);
  std::vector<double> values;
  for (const auto & feature : PaperFeatures())
  {
    values.push_back(feature.value(measurements));
  }
  return values;
}
} // namespace microcalc
