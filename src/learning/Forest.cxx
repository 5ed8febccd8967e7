#include "learning/Algorithms.h"
#include "learning/Arithmetic.h"
#include "learning/RandomGenerator.h"
#include "learning/Trees.h"

#include <hwy/base.h>

#include <algorithm>

namespace microcalc
{
namespace
{
/** Works on each value's place among its feature's distinct values, so that no node has to sort. */
class ForestGrower
{
public:
  ForestGrower(const Dataset & data, const ForestSettings & settings)
    : m_Data(data)
    , m_Settings(settings)
    , m_Features(Sequence(data.Width()))
    , m_Missing(data.Size())
    , m_AtPlace(m_Missing + 1)
    , m_Occupied(m_Missing / 64 + 1)
  {
    for (std::size_t feature = 0; feature < data.Width(); ++feature)
    {
      Values & distinct = m_Distinct.emplace_back();
      auto &   places = m_Places.emplace_back(data.Size(), m_Missing);
      for (const std::size_t row : data.SortedRows(feature, Sequence(data.Size())))
      {
        if (distinct.empty() || distinct.back() != data.rows[row][feature])
        {
          distinct.push_back(data.rows[row][feature]);
        }
        places[row] = distinct.size() - 1;
      }
    }
    for (std::size_t count = 0; count <= data.Size(); ++count)
    {
      m_XLog2X.push_back(XLog2X(static_cast<double>(count)));
    }
  }

  Fitted
  GrowAll()
  {
    for (std::size_t tree = 0; tree < m_Settings.trees; ++tree)
    {
      std::vector<Counts> copies(m_Data.Size());
      for (std::size_t draw = 0; draw < m_Data.Size(); ++draw)
      {
        const std::size_t row = m_Settings.extraRandom ? draw : m_Random.Below(m_Data.Size());
        copies[row] += m_Data.classes[row] == 1 ? OnePositive + 1 : 1;
      }
      std::vector<Member> members;
      for (std::size_t row = 0; row < copies.size(); ++row)
      {
        if (copies[row] != 0)
        {
          members.push_back({ row, copies[row] });
        }
      }
      m_Writer.StartTree();
      Grow({ members.data(), members.data() + members.size() });
    }
    return m_Writer.Finish();
  }

private:
  /** Rows in the low half and positive rows in the high half, so that one addition counts both. */
  using Counts = std::uint64_t;
  static constexpr Counts OnePositive = Counts{ 1 } << 32U;

  struct Member
  {
    std::size_t row;
    Counts      counts;
  };

  struct Members
  {
    Member * first;
    Member * last;

    Member *
    begin() const
    {
      return first;
    }

    Member *
    end() const
    {
      return last;
    }
  };

  struct Cut
  {
    double      gain = 0; ///< In bits, over all the rows that have the feature.
    std::size_t feature = 0;
    std::size_t lastLeft = 0;
    std::size_t firstRight = 0;
    Counts      left = 0;
    Counts      known = 0;
  };

  double
  Bits(Counts counts) const
  {
    const Counts rows = counts % OnePositive;
    const Counts positives = counts / OnePositive;
    return m_XLog2X[rows] - m_XLog2X[positives] - m_XLog2X[rows - positives];
  }

  void
  Consider(Cut cut, double knownBits, Cut & best) const
  {
    const Counts right = cut.known - cut.left;
    cut.gain = knownBits - Bits(cut.left) - Bits(right);
    if (cut.gain > best.gain && std::min(cut.left % OnePositive, right % OnePositive) >= m_Settings.leastLeafRows)
    {
      best = cut;
    }
  }

  void
  TryEveryCut(std::size_t feature, Members members, Counts all, Cut & best)
  {
    const auto & places = m_Places[feature];
    for (const Member & member : members)
    {
      const std::uint32_t place = places[member.row];
      m_AtPlace[place] += member.counts;
      m_Occupied[place / 64] |= std::uint64_t{ 1 } << (place % 64);
    }
    const Counts known = all - std::exchange(m_AtPlace[m_Missing], 0);
    m_Occupied.back() &= ~(std::uint64_t{ 1 } << (m_Missing % 64));

    const double knownBits = Bits(known);
    Counts       left = 0;
    std::size_t  previous = 0;
    for (std::size_t word = 0; left != known; ++word)
    {
      for (std::uint64_t bits = std::exchange(m_Occupied[word], 0); bits != 0; bits &= bits - 1)
      {
        const std::size_t place = 64 * word + hwy::Num0BitsBelowLS1Bit_Nonzero64(bits);
        Consider({ 0, feature, previous, place, left, known }, knownBits, best);
        left += std::exchange(m_AtPlace[place], 0);
        previous = place;
      }
    }
  }

  void
  TryRandomCut(std::size_t feature, Members members, Counts all, Cut & best)
  {
    const auto &  places = m_Places[feature];
    std::uint32_t low = places[members.first->row];
    std::uint32_t high = low;
    for (const Member & member : members)
    {
      low = std::min(low, places[member.row]);
      high = std::max(high, places[member.row]);
    }
    const std::size_t lastLeft = low + m_Random.Below(high - low);
    Counts            left = 0;
    for (const Member & member : members)
    {
      left += member.counts * static_cast<Counts>(places[member.row] <= lastLeft);
    }
    Consider({ 0, feature, lastLeft, lastLeft + 1, left, all }, Bits(all), best);
  }

  void
  Grow(Members members)
  {
    Counts all = 0;
    for (const Member & member : members)
    {
      all += member.counts;
    }
    const Counts rows = all % OnePositive;
    const Counts positives = all / OnePositive;
    Cut          best{ 1e-9 };
    const bool   divisible = Bits(all) > 0 && rows >= 2 * m_Settings.leastLeafRows;
    // Drawing goes on past the quota until some feature has gain.
    for (std::size_t drawn = 0;
         divisible && drawn < m_Features.size() && (drawn < m_Settings.featuresPerNode || best.left == 0);
         ++drawn)
    {
      std::swap(m_Features[drawn], m_Features[drawn + m_Random.Below(m_Features.size() - drawn)]);
      if (m_Settings.extraRandom)
      {
        TryRandomCut(m_Features[drawn], members, all, best);
      }
      else
      {
        TryEveryCut(m_Features[drawn], members, all, best);
      }
    }
    if (best.left == 0)
    {
      m_Writer.AddLeaf(static_cast<float>(positives) / static_cast<float>(rows)); // Half the bytes of a double.
      return;
    }
    const Values & distinct = m_Distinct[best.feature];
    const double   threshold = (distinct[best.lastLeft] + distinct[best.firstRight]) / 2;
    const float leftShare = static_cast<float>(best.left % OnePositive) / static_cast<float>(best.known % OnePositive);
    const std::size_t cut = m_Settings.extraRandom ? m_Writer.AddCut(best.feature, threshold)
                                                   : m_Writer.AddCut(best.feature, threshold, leftShare);

    // A row that lacks the feature goes one way by lot, which keeps the counts whole.
    Member * middle = members.first;
    for (Member & member : members)
    {
      const std::size_t place = m_Places[best.feature][member.row];
      const bool        goesLeft = place == m_Missing ? m_Random.Uniform() < leftShare : place <= best.lastLeft;
      std::swap(member, *middle);
      middle += static_cast<std::ptrdiff_t>(goesLeft);
    }
    Grow({ members.first, middle });
    m_Writer.StartRight(cut);
    Grow({ middle, members.last });
  }

  const Dataset &                         m_Data;
  ForestSettings                          m_Settings;
  std::vector<Values>                     m_Distinct;
  std::vector<std::vector<std::uint32_t>> m_Places;
  Values                                  m_XLog2X;
  Indices                                 m_Features;
  std::size_t                             m_Missing; // The place of a missing value.
  std::vector<Counts>                     m_AtPlace; // With the next, all zero between uses.
  std::vector<std::uint64_t>              m_Occupied;
  RandomGenerator                         m_Random{ 1 };
  TreeWriter                              m_Writer;
};
} // namespace

Fitted
FitForest(const Dataset & data, const ForestSettings & settings)
{
  return ForestGrower(data, settings).GrowAll();
}
} // namespace microcalc
