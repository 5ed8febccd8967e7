#include "features/ContextFeatures.h"

namespace microcalc
{
const std::vector<Feature<Context>> &
ContextFeatures()
{
  // clang-format off
  static const std::vector<Feature<Context>> table{
    { { "rod_count", "detector", "Number of calcifications whose kind is rod" }, &Context::rodCount },
    { { "rod_length_mm", "detector", "Sum of the rods' lengths" }, &Context::rodLengthMm },
    { { "faint_count", "detector", "Number of doubtful calcifications within 2 mm that are not in the finding" },
      &Context::faintCount },
    { { "faint_count_around", "detector", "Number of calcifications within 5 mm that are not in the finding" },
      &Context::faintCountAround },
    { { "faint_ratio", "detector", "faint_count / (calcification_count + 1)" }, &Context::faintRatio },
    { { "artery_share", "detector", "Share of arterial calcium, among the finding's own and that of arteries within 5 mm" },
      &Context::arteryShare },
    { { "skin_nearness", "breast", "How near the skin it lies, from 0 to 1: mean of exp(-(distance / 6 mm)^2)" },
      &Context::skinNearness },
    { { "periphery", "breast", "How far it lies in the axilla or a fold, from 0 to 1: in the outer fifth across the nipple line, or "
                               "within 30 mm of an end of the skin line" },
      &Context::periphery },
    { { "diffuseness", "breast", "How little it stands out, from 0 to 1: (S + 5) / (S + P + 10), if S squares of 1 cm in the "
                                 "view hold calcium and the finding's densest holds P calcifications" },
      &Context::diffuseness },
    { { "duct_alignment", "breast", "How far it is drawn out towards the nipple (1) or across that direction (-1)" },
      &Context::ductAlignment },
  };
  // clang-format on
  return table;
}
} // namespace microcalc
