#include "segmentation/SpotContext.h"

#include "kernels/PointGrid.h"
#include "kernels/Statistics.h"

#include <map>

namespace microcalc
{
namespace
{
using statistics::Logistic;

/** Calcifications are rarer in a breast than in the scenes that the network was fitted on. */
constexpr double PriorShift = -1;
/** In tissue like that it was fitted on, this share of the cells holds no peak with a higher logit. */
constexpr double OrdinaryShare = 0.85;
constexpr double OrdinaryLogit = -2.75;
constexpr double OrdinaryCellMm = 6;
/** No processing makes tissue look like this, and a breast may have such cells all over. */
constexpr double PlainCalciumLogit = 3;
constexpr double LeastProbability = 0.02;
constexpr double NeighbourRadiusMm = 2.5;

/** How far the network overrates this image's ordinary tissue, as it may under an unfamiliar vendor's processing.
 * Most of a breast holds no calcium, so the bulk of its cells tell. A crop has few cells, and is trusted less. */
double
Overrating(const std::vector<ClassifiedPeak> & peaks)
{
  std::map<std::pair<int, int>, double> highest;
  for (const auto & [peak, report] : peaks)
  {
    const std::pair<int, int> cell(peak.position.y / OrdinaryCellMm, peak.position.x / OrdinaryCellMm);
    double &                  logit = highest.emplace(cell, report.calciumLogit).first->second;
    logit = std::max(logit, report.calciumLogit);
  }
  std::vector<double> logits;
  logits.reserve(highest.size());
  for (const auto & cell : highest)
  {
    if (const double logit = cell.second + PriorShift; logit < PlainCalciumLogit)
    {
      logits.push_back(logit);
    }
  }
  const auto cells = static_cast<double>(logits.size());
  return logits.empty()
           ? 0
           : std::max(0.0, statistics::Quantile(logits, OrdinaryShare) - OrdinaryLogit) * cells / (cells + 60);
}
} // namespace

std::vector<LikelyPeak>
WeighInContext(const std::vector<ClassifiedPeak> & peaks)
{
  const double            shift = PriorShift - Overrating(peaks);
  std::vector<LikelyPeak> likely;
  std::vector<Point>      positions;
  std::vector<double>     calcium;
  std::vector<double>     vascular;
  for (const auto & [peak, report] : peaks)
  {
    if (const double probability = Logistic(report.calciumLogit + shift); probability >= LeastProbability)
    {
      likely.push_back({ peak, 0, 0, 0, {} });
      positions.push_back(peak.position);
      calcium.push_back(probability);
      vascular.push_back(probability * Logistic(report.vascularLogit));
    }
  }

  const PointGrid grid(positions, { 3 * NeighbourRadiusMm, 3 * NeighbourRadiusMm });
  const auto      forEachNear = [&](std::size_t index, const auto & visit) {
    const Point at = positions[index];
    grid.ForEachNear(at, [&](std::size_t other) {
      const double squared = std::pow(positions[other].x - at.x, 2) + std::pow(positions[other].y - at.y, 2);
      if (squared < 9 * NeighbourRadiusMm * NeighbourRadiusMm)
      {
        visit(other, std::exp(-squared / (2 * NeighbourRadiusMm * NeighbourRadiusMm)));
      }
    });
  };

  // One plaque can pass for a calcification, but not all of those along an artery.
  for (std::size_t index = 0; index < likely.size(); ++index)
  {
    double all = 0.5;
    double plaques = 0;
    forEachNear(index, [&](std::size_t other, double weight) {
      // An artery is followed further than a cluster.
      const double wider = std::pow(weight, 0.6);
      all += wider * calcium[other];
      plaques += wider * vascular[other];
    });
    likely[index].probability = calcium[index] * Logistic(12 * (0.3 - plaques / all));
  }
  for (std::size_t index = 0; index < likely.size(); ++index)
  {
    forEachNear(index, [&](std::size_t other, double weight) {
      const bool brighter = likely[other].peak.strength > 2.5 * likely[index].peak.strength;
      (brighter ? likely[index].strongerNeighbours : likely[index].similarNeighbours) +=
        other == index ? 0 : weight * likely[other].probability;
      if (other != index && weight > 0.8 && likely[other].probability > 0.1)
      {
        likely[index].neighbours.push_back(positions[other]);
      }
    });
  }
  const auto unlikely = [](const LikelyPeak & peak) { return peak.probability < LeastProbability; };
  likely.erase(std::remove_if(likely.begin(), likely.end(), unlikely), likely.end());
  return likely;
}
} // namespace microcalc
