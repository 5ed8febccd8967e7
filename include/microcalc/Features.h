#ifndef microcalc_Features_h
#define microcalc_Features_h

#include "MicrocalcificationExport.h"
#include "microcalc/Finding.h"
#include "microcalc/detail/Plane.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace microcalc
{
/** Rises whenever a feature's value changes for the same image and settings. */
constexpr unsigned FeatureRevision = 3;

enum class FeatureSet : std::uint8_t
{
  Paper, ///< The 51 of Alam et al.
  Full   ///< Those, and then ours.
};

struct FeatureDescription
{
  std::string name;
  std::string group; ///< "size", "shape" or "texture" for the paper's.
  std::string definition;
  bool        inGreyLevels = false; ///< If so, its values do not compare between scanners.
};

Microcalcification_EXPORT std::vector<FeatureDescription>
DescribeFeatures(FeatureSet set = FeatureSet::Full);

Microcalcification_EXPORT std::vector<std::string>
FeatureNames(FeatureSet set = FeatureSet::Full);

/** A feature's place among the names of the full set, which start with the paper's. */
Microcalcification_EXPORT std::optional<std::size_t>
FindFeature(std::string_view name);

/** The features of one finding, in the order of their names, and NaN where one is undefined. The 8-connected parts
 * of the shape are its calcifications. Those that need its context are NaN. */
Microcalcification_EXPORT std::vector<double>
MeasureFeatures(Pixels image, Spacing spacing, const RunLengthMask & finding, FeatureSet set = FeatureSet::Full);

/** Fills in those from its context, in a finding that has the full set. */
Microcalcification_EXPORT void
SetContextFeatures(Finding & finding);

/** Sets a finding's form and distribution from its full set of features, in the words of BI-RADS. */
Microcalcification_EXPORT void
AssignDescriptors(Finding & finding);
} // namespace microcalc

#endif
