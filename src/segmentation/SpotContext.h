#ifndef microcalc_SpotContext_h
#define microcalc_SpotContext_h

#include "segmentation/SpotNetwork.h"

namespace microcalc
{
struct ClassifiedPeak
{
  Peak       peak;
  SpotLogits logits;
};

/** A peak, weighed against the rest of the image. */
struct LikelyPeak
{
  Peak               peak;
  double             probability = 0;
  double             similarNeighbours = 0;  ///< The expected number of calcifications nearby that are like it...
  double             strongerNeighbours = 0; ///< ...and of those that are far stronger.
  std::vector<Point> neighbours;             ///< The likely peaks that its outline could run into.
};

/** Drops the peaks that are too unlikely to matter, and discounts those in a noisy image or along an artery. */
std::vector<LikelyPeak>
WeighInContext(const std::vector<ClassifiedPeak> & peaks);
} // namespace microcalc

#endif
