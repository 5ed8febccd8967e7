#ifndef microcalc_Arteries_h
#define microcalc_Arteries_h

#include "microcalc/Finding.h"

#include <array>

namespace microcalc
{
/** In the order of CalcificationKind. */
using KindProbabilities = std::array<double, 4>;

/** A calcification, with what the network says of its kind. */
struct Detection
{
  Calcification     calcification;
  KindProbabilities kinds{};
  float             peak = 0; ///< Its highest logit.

  double
  Of(CalcificationKind kind) const
  {
    return kinds[static_cast<std::size_t>(kind)];
  }
};

std::vector<Point>
PositionsMm(const std::vector<Detection> & detections, Spacing spacing);

/** Sets the kind to Vascular where calcium looks so, together with that near it, along some length. */
void
MarkArteries(std::vector<Detection> & detections, Spacing spacing);
} // namespace microcalc

#endif
