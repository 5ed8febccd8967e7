#include "results/Pairing.h"

#include "kernels/Statistics.h"

namespace microcalc
{
namespace
{
/** The share of true clusters that give no candidate in a second view. */
constexpr double MissedInOtherView = 0.25;
/** Unrelated findings lie anywhere over about this distance from the nipple. */
constexpr double DistanceRangeMm = 80;
constexpr double CentralMm = 10;

/** Radiologists match by an arc around the nipple, or by a strip across the nipple line. Either may be the better. */
double
DistanceRatio(const Location & a, const Location & b)
{
  const double spread = 5 + 0.04 * (a.nippleDistanceMm + b.nippleDistanceMm);
  const auto   density = [&](double gap) {
    return std::exp(-0.5 * std::pow(gap / spread, 2)) / (spread * std::sqrt(2 * Pi));
  };
  return DistanceRangeMm * (density(a.nippleDistanceMm - b.nippleDistanceMm) + density(a.alongMm - b.alongMm)) / 2;
}

/** The likelihood of two findings as views of one lesion, over that as two lesions. */
double
LikelihoodRatio(const FindingSummary & a, const FindingSummary & b)
{
  double logRatio = FittedViewWeights.sameLesion;
  for (std::size_t index = 0; index < a.likeness.size(); ++index)
  {
    const double gap = std::abs(std::log(a.likeness[index] / b.likeness[index]));
    logRatio += FittedViewWeights.unlikeness[index] * (std::isfinite(gap) ? gap : 0.5);
  }
  // However unlike two findings look, tissue may hide most of a lesion in one view.
  return (std::exp(logRatio) + 0.1) * (a.location && b.location ? DistanceRatio(*a.location, *b.location) : 1);
}

/** The probability of being a cluster that the other view does not show, or no cluster. */
double
UnseenWeight(const FindingSummary & finding)
{
  return 1 - finding.confidence * (1 - MissedInOtherView);
}

using PairMatrix = std::vector<std::vector<double>>;

/** The marginal probabilities of a matching in which each pair has some odds against both being single, by belief
 * propagation: Williams and Lau, IEEE Trans. Aerosp. Electron. Syst. 50:2942, 2014. */
PairMatrix
MatchingProbabilities(const PairMatrix & odds, std::size_t columns)
{
  PairMatrix offered(odds.size(), std::vector<double>(columns));
  PairMatrix probabilities = offered;
  for (int round = 0; round < 200; ++round)
  {
    std::vector<double> totals(columns);
    for (const auto & row : offered)
    {
      std::transform(row.begin(), row.end(), totals.begin(), totals.begin(), std::plus());
    }
    for (std::size_t a = 0; a < odds.size(); ++a)
    {
      std::vector<double> & weights = probabilities[a];
      for (std::size_t b = 0; b < columns; ++b)
      {
        weights[b] = odds[a][b] / (1 + totals[b] - offered[a][b]);
      }
      const double total = 1 + statistics::Sum(weights);
      for (std::size_t b = 0; b < columns; ++b)
      {
        offered[a][b] = odds[a][b] / (total - weights[b]);
        weights[b] /= total;
      }
    }
  }
  return probabilities;
}
} // namespace

Pairing
PairFindings(const std::vector<FindingSummary> & first, const std::vector<FindingSummary> & second)
{
  PairMatrix odds(first.size());
  for (std::size_t a = 0; a < first.size(); ++a)
  {
    for (const FindingSummary & b : second)
    {
      odds[a].push_back(LikelihoodRatio(first[a], b) * first[a].confidence / UnseenWeight(first[a]) * b.confidence /
                        UnseenWeight(b));
    }
  }
  Pairing    pairing{ MatchingProbabilities(odds, second.size()), {} };
  const auto confidence = [](const FindingSummary & finding, double paired) {
    return std::min(1.0, paired + (1 - paired) * finding.confidence * MissedInOtherView / UnseenWeight(finding));
  };
  for (std::size_t a = 0; a < first.size(); ++a)
  {
    pairing.confidences[0].push_back(confidence(first[a], statistics::Sum(pairing.probabilities[a])));
  }
  for (std::size_t b = 0; b < second.size(); ++b)
  {
    double paired = 0;
    for (const auto & row : pairing.probabilities)
    {
      paired += row[b];
    }
    pairing.confidences[1].push_back(confidence(second[b], paired));
  }
  return pairing;
}

std::string
QuadrantOf(const Location & inCc, const Location & inMlo)
{
  // The oblique view, taken at 45 degrees, shows the sum of the two offsets over the root of 2.
  const double outwards = inCc.acrossMm;
  const double upwards = std::sqrt(2.0) * inMlo.acrossMm - outwards;
  return std::hypot(outwards, upwards) < CentralMm
           ? "central"
           : std::string(upwards > 0 ? "upper " : "lower ") + (outwards > 0 ? "outer" : "inner");
}
} // namespace microcalc
