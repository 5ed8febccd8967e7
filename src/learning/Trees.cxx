#include "learning/Trees.h"

#include <cmath>
#include <utility>

namespace microcalc
{
namespace
{
enum TreeArray : std::size_t
{
  TreeRoots,
  NodeFeatures,
  NodeValues,    ///< A cut's threshold, or a leaf's probability.
  NodeSkips,     ///< How far ahead the right child is; 0 for a leaf. The left child is the next node.
  NodeLeftShares ///< Empty if the trees take no missing values.
};

Prediction
PredictByTrees(const Fitted & fitted, const Values & row)
{
  const auto &                                arrays = fitted.arrays;
  std::vector<std::pair<std::size_t, double>> pending;
  double                                      sum = 0;
  for (const double root : arrays[TreeRoots])
  {
    pending.emplace_back(static_cast<std::size_t>(root), 1.0);
    while (!pending.empty())
    {
      auto [node, weight] = pending.back();
      pending.pop_back();
      while (const auto skip = static_cast<std::size_t>(arrays[NodeSkips][node]))
      {
        const double value = row[static_cast<std::size_t>(arrays[NodeFeatures][node])];
        if (std::isnan(value) && !arrays[NodeLeftShares].empty())
        {
          pending.emplace_back(node + skip, weight * (1 - arrays[NodeLeftShares][node]));
          weight *= arrays[NodeLeftShares][node];
        }
        node += value > arrays[NodeValues][node] ? skip : 1;
      }
      sum += weight * arrays[NodeValues][node];
    }
  }
  return Prediction::FromProbability(sum / static_cast<double>(arrays[TreeRoots].size()));
}

bool
AcceptsTrees(const Fitted & fitted, std::size_t width)
{
  const auto &      arrays = fitted.arrays;
  const std::size_t count = arrays[NodeSkips].size();
  if (arrays[NodeFeatures].size() != count || arrays[NodeValues].size() != count ||
      (!arrays[NodeLeftShares].empty() && arrays[NodeLeftShares].size() != count))
  {
    return false;
  }
  // One walk in storage order: each leaf must be followed by the right child that has waited least, or by a root.
  std::size_t node = 0;
  for (const double root : arrays[TreeRoots])
  {
    for (Values awaited{ root }; !awaited.empty(); ++node)
    {
      if (awaited.back() != static_cast<double>(node))
      {
        return false;
      }
      awaited.pop_back();
      for (; node < count && arrays[NodeSkips][node] != 0; ++node)
      {
        if (!IsIndex(arrays[NodeFeatures][node], width) || !IsIndex(arrays[NodeSkips][node], count))
        {
          return false;
        }
        awaited.push_back(static_cast<double>(node) + arrays[NodeSkips][node]);
      }
    }
  }
  return node == count && count > 0;
}
} // namespace

const Predictor TreesPredictor{ "trees", 5, AcceptsTrees, PredictByTrees };

void
TreeWriter::StartTree()
{
  m_Fitted.arrays[TreeRoots].push_back(static_cast<double>(m_Fitted.arrays[NodeSkips].size()));
}

void
TreeWriter::AddLeaf(double probability)
{
  AddCut(0, probability);
}

std::size_t
TreeWriter::AddCut(std::size_t feature, double threshold)
{
  m_Fitted.arrays[NodeFeatures].push_back(static_cast<double>(feature));
  m_Fitted.arrays[NodeValues].push_back(threshold);
  m_Fitted.arrays[NodeSkips].push_back(0);
  return m_Fitted.arrays[NodeSkips].size() - 1;
}

std::size_t
TreeWriter::AddCut(std::size_t feature, double threshold, double leftShare)
{
  const std::size_t node = AddCut(feature, threshold);
  m_Fitted.arrays[NodeLeftShares].resize(node + 1);
  m_Fitted.arrays[NodeLeftShares][node] = leftShare;
  return node;
}

void
TreeWriter::StartRight(std::size_t cut)
{
  m_Fitted.arrays[NodeSkips][cut] = static_cast<double>(m_Fitted.arrays[NodeSkips].size() - cut);
}

Fitted
TreeWriter::Finish()
{
  if (Values & shares = m_Fitted.arrays[NodeLeftShares]; !shares.empty())
  {
    shares.resize(m_Fitted.arrays[NodeSkips].size());
  }
  return std::move(m_Fitted);
}
} // namespace microcalc
