#ifndef microcalc_SegmentationSettings_h
#define microcalc_SegmentationSettings_h

#include <cstdint>
#include <optional>
#include <string_view>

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

/** What the rest of the toolkit must know of a method's detector. */
struct DetectorTraits
{
  const char * name;
  bool         searches;     ///< If not, it marks something in any tissue, and works on the box around an ROI.
  bool         needsErosion; ///< Of its candidates, by the cluster rule.
  bool         usesTiles;
  ClusterRule  rule;
};

/** In the order of Method. */
constexpr DetectorTraits Detectors[] = { { "adaptive", true, false, false, ClusterRule::Sliding },
                                         { "paper", false, true, true, ClusterRule::Block } };

constexpr const char *
NameOf(Method method)
{
  return Detectors[static_cast<std::size_t>(method)].name;
}

/** The default method for any other name. */
inline Method
MethodNamed(std::string_view name)
{
  return name == NameOf(Method::Paper) ? Method::Paper : Method::Adaptive;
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
    return rule.value_or(Detector().rule);
  }

  const DetectorTraits &
  Detector() const
  {
    return Detectors[static_cast<std::size_t>(method)];
  }
};
} // namespace microcalc

#endif
