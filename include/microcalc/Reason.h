#ifndef microcalc_Reason_h
#define microcalc_Reason_h

#include <array>
#include <string>
#include <vector>

namespace microcalc
{
/** The lower quartile, the median and the upper quartile. */
using Quartiles = std::array<double, 3>;

/** How a group of features moved a score, with its most telling feature and that one's values in the training data. */
struct Reason
{
  std::string feature;
  double      value = 0;
  double      effect = 0; ///< Of the whole group. The effects add up to the score, less that of a typical finding.
  Quartiles   benign{};
  Quartiles   malignant{};
  std::string group{}; ///< "number", "extent", "shape", "density", "distribution" or "context".
};

/** Such as "extent +0.12 (hull_area_mm2 = 85.2; benign 3.1 to 40, malignant 18 to 190)". */
std::string
Describe(const Reason & reason);

/** The score of the typical finding that the effects start from. */
double
BaselineOf(double score, const std::vector<Reason> & reasons);

/** The baseline, and then each reason. */
std::vector<std::string>
Describe(double score, const std::vector<Reason> & reasons);
} // namespace microcalc

#endif
