#ifndef microcalc_Dice_h
#define microcalc_Dice_h

#include "microcalc/RunLengthMask.h"

namespace microcalc
{
/** The pixels whose centres lie in the convex hull of a shape's pixels, each taken as a square. */
RunLengthMask
FilledHull(const RunLengthMask & shape);

/** Twice the area in both, over the sum of the areas. 0 if both are empty. */
double
Dice(const RunLengthMask & a, const RunLengthMask & b);

struct HullDice
{
  double inside = 0; ///< The paper's: the hull of the calcifications inside the annotation. Noise alone scores well.
  double patch = 0;  ///< The hull of all the calcifications in the patch, which noise spoils.
};

/** Sets the hulls of the calcifications that were found in a patch against the annotation in it. */
HullDice
MeasureHullDice(const RunLengthMask & calcifications, const RunLengthMask & annotation);
} // namespace microcalc

#endif
