#ifndef microcalc_Pairing_h
#define microcalc_Pairing_h

#include "results/Case.h"

namespace microcalc
{
/** The weights of training/fit_context.py. */
struct ViewWeights
{
  double                                      sameLesion;
  std::array<double, LikenessFeatures.size()> unlikeness;
  double                                      symmetry;
};

constexpr ViewWeights FittedViewWeights{
#include "../../models/views.inc"
};

/** What two views of a breast say together. */
struct Pairing
{
  /** For each finding of the first view and each of the second, the probability that they are one lesion. */
  std::vector<std::vector<double>> probabilities;
  /** For each view, the probability that each of its findings is a cluster. */
  std::array<std::vector<double>, 2> confidences;
};

/** By distance from the nipple and likeness. A finding is in at most one lesion. */
Pairing
PairFindings(const std::vector<FindingSummary> & first, const std::vector<FindingSummary> & second);

/** Such as "upper outer", or "central" near the nipple line. */
std::string
QuadrantOf(const Location & inCc, const Location & inMlo);
} // namespace microcalc

#endif
