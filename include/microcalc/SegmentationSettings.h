#ifndef microcalc_SegmentationSettings_h
#define microcalc_SegmentationSettings_h

#include <cstdint>
#include <optional>

namespace microcalc
{
enum class Method : std::uint8_t
{
  Adaptive, ///< By local noise, inside the breast: can search a whole image.
  Paper     ///< Alam et al.'s percentiles: describes a patch that a reader has marked.
};

enum class ClusterRule : std::uint8_t
{
  Block,  ///< Squares of a fixed grid.
  Sliding ///< Squares at any position.
};

constexpr const char *
NameOf(Method method)
{
  return method == Method::Paper ? "paper" : "adaptive";
}

constexpr const char *
NameOf(ClusterRule rule)
{
  return rule == ClusterRule::Block ? "block" : "sliding";
}

/** The confidence from which a search reports a cluster. */
constexpr double DefaultMinConfidence = 0.5;

/** Everything that decides which pixels are calcifications. docs/method.md explains each. */
struct SegmentationSettings
{
  Method                     method = Method::Adaptive;
  double                     weight = 0.10;
  unsigned                   levels = 3;
  unsigned                   tile = 30;
  std::optional<ClusterRule> rule; ///< Unset: blocks for the paper's method, sliding for the adaptive one.
  double                     blockMm = 10;
  unsigned                   blockPixels = 0; ///< Unless 0, this takes the place of blockMm.
  unsigned                   minObjects = 3;

  ClusterRule
  Rule() const
  {
    return rule.value_or(method == Method::Paper ? ClusterRule::Block : ClusterRule::Sliding);
  }
};
} // namespace microcalc

#endif
