#ifndef microcalc_Deposits_h
#define microcalc_Deposits_h

#include "microcalc/Finding.h"
#include "segmentation/ScaleSpace.h"
#include "simulation/RandomSampler.h"

/** Simulated calcium of each kind. Lengths are millimetres, and positions are from the centre of the first pixel. */
namespace microcalc
{
struct Deposit
{
  CalcificationKind kind;
  Layer             thickness;  ///< Of calcium at its usual density.
  Plane             silhouette; ///< On the same grid: 1 in what a reader would outline, and otherwise 0.
};

/** Clusters, ducts, scattered, coarse and rim calcifications and arteries, in a square. If `hard`, a dense core or
 * a few lone calcifications, in which context misleads. */
std::vector<Deposit>
RandomDeposits(double side, double pitch, bool hard, RandomSampler & random);

/** Points every `step` along a line whose curvature wanders, with its middle at a given place. */
std::vector<Point>
CurveThrough(Point middle, double length, double step, double curvature, RandomSampler & random);
} // namespace microcalc

#endif
