#ifndef microcalc_Network_h
#define microcalc_Network_h

#include "segmentation/LocalContrast.h"

#include <array>
#include <vector>

namespace microcalc
{
/** A square of the network's output. */
struct LabelledBlock
{
  static constexpr int Side = 16;

  /** In the order of CalcificationKind. */
  using KindLogits = std::array<float, 4>;

  int        left = 0;
  int        top = 0;
  float      calcium[Side][Side]{}; ///< The logit that a pixel is calcium.
  KindLogits kinds[Side / 2][Side / 2]{};
};

/** The segmentation network of training/network.py.
 *
 * A first stage looks at all of the image, and a second labels the blocks that may hold calcium. Those are returned in
 * reading order. The image is mirrored first as asked, and positions are then those in the mirrored image. */
Microcalcification_EXPORT std::vector<LabelledBlock>
RunNetwork(NetworkInput input, float pixelSize, bool mirrorX, bool mirrorY, const Threads & threads);
} // namespace microcalc

#endif
