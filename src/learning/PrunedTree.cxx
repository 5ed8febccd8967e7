#include "learning/Algorithms.h"
#include "learning/Arithmetic.h"
#include "learning/Trees.h"

#include <algorithm>
#include <optional>

namespace microcalc
{
namespace
{
/** Differences below this are rounding. */
constexpr double C45Tolerance = 1e-6;

struct WeightedRow
{
  std::size_t row;
  double      weight; ///< Below 1 once a missing value has sent it down both branches.
};
using WeightedRows = std::vector<WeightedRow>;

struct C45Cut
{
  std::size_t feature = 0;
  double      threshold = 0;
  double      gain = 0;
  double      gainRatio = 0;
};

struct C45Node
{
  C45Cut               cut;
  double               leftShare = 0;
  ClassWeights         weights;
  std::vector<C45Node> children; ///< None, or left and right.
};

double
TrainingErrors(const ClassWeights & weights)
{
  return std::min(weights.of[0], weights.of[1]);
}

/** The errors to expect of a leaf, at confidence 0.25. */
double
EstimatedErrors(const ClassWeights & weights)
{
  const double n = weights.Total();
  const auto   bound = [n](double wrong) {
    constexpr double z = 0.6744897501960817;
    const double     f = (wrong + 0.5) / n;
    return f >= 1 ? n
                  : n * (f + z * z / (2 * n) + z * std::sqrt((f - f * f) / n + z * z / (4 * n * n))) / (1 + z * z / n);
  };
  const double wrong = TrainingErrors(weights);
  if (n < C45Tolerance || wrong >= 1)
  {
    return n < C45Tolerance ? 0 : bound(wrong);
  }
  const double withNone = n * (1 - std::pow(0.25, 1 / n));
  return withNone + wrong * (std::max(bound(1), 1.0) - withNone);
}

double
SumOverLeaves(const C45Node & node, double (*measure)(const ClassWeights &))
{
  return node.children.empty() ? measure(node.weights)
                               : SumOverLeaves(node.children[0], measure) + SumOverLeaves(node.children[1], measure);
}

class C45
{
public:
  explicit C45(const Dataset & data)
    : m_Data(data)
    , m_Weights(data.Size())
  {
    for (std::size_t feature = 0; feature < data.Width(); ++feature)
    {
      m_Orders.push_back(data.SortedRows(feature, Sequence(data.Size())));
    }
  }

  /** Subtrees that save no training errors are dropped as they are grown. */
  C45Node
  Grow(const WeightedRows & rows)
  {
    C45Node node;
    node.weights = Weigh(rows);
    const bool mixed = node.weights.Total() > 4 - C45Tolerance && TrainingErrors(node.weights) > C45Tolerance;
    if (const auto cut = mixed ? ChooseCut(rows, node.weights.Total()) : std::nullopt)
    {
      node.cut = *cut;
      for (const WeightedRows & side : Divide(node, rows))
      {
        node.children.push_back(Grow(side));
      }
      if (SumOverLeaves(node, TrainingErrors) >= TrainingErrors(node.weights) - 1e-3)
      {
        node.children.clear();
      }
    }
    return node;
  }

  void
  Prune(C45Node & node, const WeightedRows & rows) const
  {
    if (node.children.empty())
    {
      return;
    }
    const auto sides = Divide(node, rows);
    Prune(node.children[0], sides[0]);
    Prune(node.children[1], sides[1]);

    C45Node raised = node.children[node.leftShare > 0.5 + C45Tolerance ? 0 : 1];
    Refill(raised, rows);
    constexpr double slack = 0.1 + C45Tolerance;
    const double     asSubtree = SumOverLeaves(node, EstimatedErrors);
    const double     asRaised = SumOverLeaves(raised, EstimatedErrors);
    if (EstimatedErrors(node.weights) <= std::min(asSubtree, asRaised) + slack)
    {
      node.children.clear();
    }
    else if (asRaised <= asSubtree + slack)
    {
      node = std::move(raised);
      Prune(node, rows);
    }
  }

private:
  ClassWeights
  Weigh(const WeightedRows & rows) const
  {
    ClassWeights sum;
    for (const auto & [row, weight] : rows)
    {
      sum.of[m_Data.classes[row]] += weight;
    }
    return sum;
  }

  /** Also sets the node's left share, by which rows with a missing value are divided. */
  std::array<WeightedRows, 2>
  Divide(C45Node & node, const WeightedRows & rows) const
  {
    std::array<WeightedRows, 2> sides;
    WeightedRows                missing;
    for (const WeightedRow & entry : rows)
    {
      const double value = m_Data.rows[entry.row][node.cut.feature];
      (std::isnan(value) ? missing : sides[value <= node.cut.threshold ? 0 : 1]).push_back(entry);
    }
    const double left = Weigh(sides[0]).Total();
    const double known = left + Weigh(sides[1]).Total();
    node.leftShare = known > 0 ? left / known : 0.5;
    for (const auto & [row, weight] : missing)
    {
      sides[0].push_back({ row, weight * node.leftShare });
      sides[1].push_back({ row, weight * (1 - node.leftShare) });
    }
    return sides;
  }

  void
  Refill(C45Node & node, const WeightedRows & rows) const
  {
    node.weights = Weigh(rows);
    if (!node.children.empty())
    {
      const auto sides = Divide(node, rows);
      Refill(node.children[0], sides[0]);
      Refill(node.children[1], sides[1]);
    }
  }

  /** `known` is the node's rows that have the feature, in its order; `total` is the weight of all its rows. */
  std::optional<C45Cut>
  BestCutOf(std::size_t feature, const WeightedRows & known, double total) const
  {
    const ClassWeights all = Weigh(known);
    const double       allBits = all.Bits();
    const double       leastSide = std::clamp(0.1 * all.Total() / 2, 2.0, 25.0) - C45Tolerance;
    C45Cut             best{ feature };
    double             bestLeft = 0;
    double             admissible = 0;
    ClassWeights       left;
    for (std::size_t i = 0; i + 1 < known.size(); ++i)
    {
      left.of[m_Data.classes[known[i].row]] += known[i].weight;
      const double value = m_Data.rows[known[i].row][feature];
      const double next = m_Data.rows[known[i + 1].row][feature];
      if (value + 1e-5 < next && left.Total() >= leastSide && all.Total() - left.Total() >= leastSide)
      {
        ++admissible;
        if (const double gain = (allBits - left.Bits() - (all - left).Bits()) / total; gain > best.gain + C45Tolerance)
        {
          const double middle = (value + next) / 2;
          best = { feature, middle < next ? middle : value, gain };
          bestLeft = left.Total();
        }
      }
    }
    best.gain -= std::log2(std::max(admissible, 1.0)) / total;
    if (best.gain < C45Tolerance)
    {
      return {};
    }
    const double cutBits =
      XLog2X(total) - XLog2X(bestLeft) - XLog2X(all.Total() - bestLeft) - XLog2X(total - all.Total());
    best.gainRatio = best.gain * total / cutBits;
    return best;
  }

  std::optional<C45Cut>
  ChooseCut(const WeightedRows & rows, double total)
  {
    std::ranges::fill(m_Weights, 0.0);
    for (const auto & [row, weight] : rows)
    {
      m_Weights[row] = weight;
    }
    std::vector<C45Cut> cuts;
    double              gains = 0;
    WeightedRows        known;
    for (std::size_t feature = 0; feature < m_Orders.size(); ++feature)
    {
      known.clear();
      for (const std::size_t row : m_Orders[feature])
      {
        if (m_Weights[row] > 0)
        {
          known.push_back({ row, m_Weights[row] });
        }
      }
      if (const auto cut = BestCutOf(feature, known, total))
      {
        cuts.push_back(*cut);
        gains += cut->gain;
      }
    }

    C45Cut best;
    for (const C45Cut & cut : cuts)
    {
      if (cut.gain >= gains / static_cast<double>(cuts.size()) - 1e-3 && cut.gainRatio > best.gainRatio + C45Tolerance)
      {
        best = cut;
      }
    }
    if (best.gainRatio == 0)
    {
      return {};
    }
    // A threshold is a value that occurs in the training rows.
    const Indices & order = m_Orders[best.feature];
    const auto      above = std::partition_point(order.begin(), order.end(), [&](std::size_t row) {
      return m_Data.rows[row][best.feature] <= best.threshold + C45Tolerance;
    });
    best.threshold = m_Data.rows[*(above - 1)][best.feature];
    return best;
  }

  const Dataset &      m_Data;
  std::vector<Indices> m_Orders;
  Values               m_Weights; // Of the node in hand; 0 for other rows.
};

void
WriteC45(const C45Node & node, double parentProbability, TreeWriter & writer)
{
  const double total = node.weights.Total();
  const double probability = total > C45Tolerance ? node.weights.of[1] / total : parentProbability;
  if (node.children.empty())
  {
    writer.AddLeaf(probability);
    return;
  }
  const std::size_t cut = writer.AddCut(node.cut.feature, node.cut.threshold, node.leftShare);
  WriteC45(node.children[0], probability, writer);
  writer.StartRight(cut);
  WriteC45(node.children[1], probability, writer);
}
} // namespace

Fitted
FitPrunedTree(const Dataset & data)
{
  WeightedRows rows;
  for (std::size_t row = 0; row < data.Size(); ++row)
  {
    rows.push_back({ row, 1 });
  }
  C45     algorithm(data);
  C45Node root = algorithm.Grow(rows);
  algorithm.Prune(root, rows);

  TreeWriter writer;
  writer.StartTree();
  WriteC45(root, 0.5, writer);
  return writer.Finish();
}
} // namespace microcalc
