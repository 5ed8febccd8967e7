#ifndef microcalc_Reason_h
#define microcalc_Reason_h

#include <array>
#include <string>

namespace microcalc
{
/** The lower quartile, the median and the upper quartile. */
using Quartiles = std::array<double, 3>;

/** A feature that moved a score, beside its values in the model's training data. */
struct Reason
{
  std::string feature;
  double      value = 0;
  double      effect = 0; ///< The score, less what it would be with this feature midway between the classes.
  Quartiles   benign{};
  Quartiles   malignant{};
};

/** Such as "hull_area_mm2 = 85.2 (+0.021; benign 3.1 to 40, malignant 18 to 190)". */
std::string
Describe(const Reason & reason);
} // namespace microcalc

#endif
