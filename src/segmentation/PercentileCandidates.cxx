#include "microcalc/detail/Bands.h"
#include "kernels/Convolution.h"
#include "microcalc/detail/MaskAlgebra.h"
#include "microcalc/detail/Stages.h"
#include "segmentation/Background.h"

#include <cmath>
#include <limits>
#include <optional>

namespace microcalc
{
namespace
{
constexpr float Infinity = std::numeric_limits<float>::infinity();

/** Of the patch: below this, the paper widens its set A. */
constexpr double SparseShare = 0.10;

/** The two images that the paper thresholds, a row at a time: the difference, and the contrast. */
class PaperMeasures
{
public:
  PaperMeasures(Pixels enhanced, Pixels difference, const std::optional<BicubicBackground> & background)
    : m_Enhanced(enhanced)
    , m_Difference(difference)
    , m_Background(background)
    , m_Mean(enhanced, Taps(4, 1.0F / 9))
    , m_Rows(enhanced.width, 2)
  {}

  std::array<const float *, 2>
  Rows(int y)
  {
    // The paper's 9 x 9 kernel gives 81 times this, which ranks pixels alike.
    m_Mean.Row(y, m_Rows.Row(1));
    rows::Combine(1, m_Enhanced.Row(y), -1, m_Rows.Row(1), m_Rows.Row(1), m_Rows.width);
    if (!m_Background)
    {
      return { m_Difference.Row(y), m_Rows.Row(1) };
    }
    m_Background->DifferenceRow(y, m_Rows.Row(0));
    return { m_Rows.Row(0), m_Rows.Row(1) };
  }

private:
  Pixels                                   m_Enhanced;
  Pixels                                   m_Difference;
  const std::optional<BicubicBackground> & m_Background;
  SeparableFilter                          m_Mean;
  Plane                                    m_Rows;
};

/** Finds, exactly, the lowest of the top share of the values above a floor, without keeping or sorting them all.
 * A sample brackets the answer, and one pass then keeps only what falls in the bracket. */
struct TopShare
{
  float       floor;
  double      share;
  float       low = std::nextafter(floor, Infinity);
  float       high = Infinity;
  float       threshold = Infinity;
  std::size_t atLeastThreshold = 0;

  void
  Bracket(std::vector<float> sample)
  {
    const auto   size = static_cast<double>(sample.size());
    const double margin = 0.003 + 5 * std::sqrt(share * (1 - share) / size);
    for (const auto & [bound, position] : { std::pair{ &low, 1 - share - margin }, { &high, 1 - share + margin } })
    {
      if (position > 0 && position < 1)
      {
        const auto at = sample.begin() + static_cast<std::ptrdiff_t>(position * size);
        std::nth_element(sample.begin(), at, sample.end());
        *bound = *at;
      }
    }
  }

  /** False if the bracket missed. It is then opened wide for another pass. */
  bool
  Settle(rows::Tally tally)
  {
    if (tally.counted == 0)
    {
      return true;
    }
    std::vector<float> & values = tally.bracketed;
    const std::size_t    rank = std::min<std::size_t>(tally.counted * (1 - share), tally.counted - 1);
    const std::size_t    below = tally.counted - tally.above - values.size();
    if (rank < below || rank >= below + values.size())
    {
      *this = { floor, share };
      return false;
    }
    std::nth_element(values.begin(), values.begin() + (rank - below), values.end());
    threshold = values[rank - below];
    atLeastThreshold =
      tally.above + std::count_if(values.begin(), values.end(), [&](float v) { return v >= threshold; });
    return true;
  }
};

/** The pixels of a band that may pass both thresholds, with their two measures, which spares computing those again. */
class Shortlist
{
public:
  void
  Add(std::array<const float *, 2> measures, const Run & span, float leastDifference, float leastContrast)
  {
    const std::size_t before = m_Runs.size();
    rows::AppendWhereBoth(measures[0], leastDifference, measures[1], leastContrast, span, m_Runs);
    std::for_each(m_Runs.begin() + before, m_Runs.end(), [&](const Run & run) {
      for (int x = run.begin; x < run.end; ++x)
      {
        m_Measures.emplace_back(measures[0][x], measures[1][x]);
      }
    });
  }

  RunLengthMask
  Where(float leastDifference, float leastContrast) const
  {
    RunLengthMask shape;
    shape.reserve(m_Runs.size());
    auto measures = m_Measures.begin();
    for (const Run & run : m_Runs)
    {
      int begin = run.begin;
      for (int x = run.begin; x <= run.end; ++x)
      {
        const bool passes = x < run.end && measures->first >= leastDifference && measures->second >= leastContrast;
        if (!passes && begin < x)
        {
          shape.push_back({ run.y, begin, x });
        }
        begin = passes ? begin : x + 1;
        measures += x < run.end ? 1 : 0;
      }
    }
    return shape;
  }

private:
  RunLengthMask                        m_Runs;
  std::vector<std::pair<float, float>> m_Measures;
};

struct BandSurvey
{
  std::array<rows::Tally, 2> tallies;
  Shortlist                  shortlist;
};

class PaperPatch
{
public:
  PaperPatch(Pixels enhanced, Pixels difference, RunLengthMask region, unsigned tile, const Threads & threads)
    : m_Enhanced(enhanced)
    , m_Difference(difference)
    , m_Region(std::move(region))
  {
    if (difference.data == nullptr)
    {
      m_Background.emplace(enhanced, m_Region, static_cast<int>(tile), threads);
    }
  }

  std::array<TopShare, 2>
  Thresholds(double share, const Threads & threads)
  {
    std::array<TopShare, 2> tops{ TopShare{ 0, share }, TopShare{ -Infinity, share } };
    auto                    samples = Sample(tops, threads.Part(0, 0.1));
    threads.Part(0.1, 0.1).For(2, [&](std::size_t i) { tops[i].Bracket(std::move(samples[i])); });

    std::array<bool, 2> settled{};
    for (Threads pass = threads.Part(0.1, 1); !settled[0] || !settled[1]; pass = threads.Part(1, 1))
    {
      m_Bands = Scan<BandSurvey>(pass, 1, [&](auto measures, const Run & run, BandSurvey & band) {
        band.shortlist.Add(
          measures, run, std::max(tops[0].low / 2, std::numeric_limits<float>::denorm_min()), tops[1].low);
        for (std::size_t i = 0; i < 2; ++i)
        {
          rows::Sift(
            measures[i] + run.begin, run.end - run.begin, tops[i].floor, tops[i].low, tops[i].high, band.tallies[i]);
        }
      });
      threads.Part(1, 1).For(2, [&](std::size_t i) {
        rows::Tally all;
        for (const BandSurvey & band : m_Bands)
        {
          all.counted += band.tallies[i].counted;
          all.above += band.tallies[i].above;
          all.bracketed.insert(all.bracketed.end(), band.tallies[i].bracketed.begin(), band.tallies[i].bracketed.end());
        }
        settled[i] = tops[i].Settle(std::move(all));
      });
    }
    return tops;
  }

  /** As Where, and quicker, for bounds from half the first threshold and from the second. */
  RunLengthMask
  WhereShortlisted(float leastDifference, float leastContrast, const Threads & threads) const
  {
    std::vector<RunLengthMask> shapes(m_Bands.size());
    threads.For(shapes.size(), [&](std::size_t band) {
      shapes[band] = m_Bands[band].shortlist.Where(leastDifference, leastContrast);
    });
    return Concatenated(shapes);
  }

  RunLengthMask
  Where(float leastDifference, float leastContrast, const Threads & threads) const
  {
    return Concatenated(Scan<RunLengthMask>(threads, 1, [&](auto measures, const Run & run, RunLengthMask & shape) {
      rows::AppendWhereBoth(measures[0], leastDifference, measures[1], leastContrast, run, shape);
    }));
  }

private:
  /** Calls visit(the two rows, a run of the region, the band's result) on every so many rows. */
  template <typename TResult, typename TVisit>
  std::vector<TResult>
  Scan(const Threads & threads, int every, const TVisit & visit) const
  {
    return MapBands(threads, m_Enhanced.height, [&](int top, int bottom) {
      PaperMeasures measures(m_Enhanced, m_Difference, m_Background);
      TResult       result;
      for (int y = top + (every - top % every) % every; y < bottom; y += every)
      {
        const auto both = measures.Rows(y);
        for (const Run & run : RunsOfRow(m_Region, y))
        {
          visit(both, run, result);
        }
      }
      return result;
    });
  }

  std::array<std::vector<float>, 2>
  Sample(const std::array<TopShare, 2> & tops, const Threads & threads) const
  {
    // A prime, so that the sample keeps step with neither the tiles nor the wavelet.
    const int every = Area(m_Region) > 1'000'000 ? 17 : 7;
    using Samples = std::array<std::vector<float>, 2>;
    const auto bands = Scan<Samples>(threads, every, [&](auto measures, const Run & run, Samples & samples) {
      for (std::size_t i = 0; i < 2; ++i)
      {
        for (int x = run.begin + run.y / every % every; x < run.end; x += every)
        {
          if (measures[i][x] > tops[i].floor)
          {
            samples[i].push_back(measures[i][x]);
          }
        }
      }
    });
    Samples    all;
    for (const Samples & band : bands)
    {
      for (std::size_t i = 0; i < 2; ++i)
      {
        all[i].insert(all[i].end(), band[i].begin(), band[i].end());
      }
    }
    return all;
  }

  Pixels                           m_Enhanced;
  Pixels                           m_Difference;
  RunLengthMask                    m_Region;
  std::optional<BicubicBackground> m_Background;
  std::vector<BandSurvey>          m_Bands;
};
} // namespace

RunLengthMask
PercentileCandidates(Pixels                enhanced,
                     Pixels                difference,
                     const RunLengthMask & region,
                     unsigned              tile,
                     double                share,
                     const Threads &       threads)
{
  if (region.empty())
  {
    return {};
  }
  const Box  box = BoundingBox(region);
  PaperPatch patch(enhanced.Crop(box),
                   difference.data != nullptr ? difference.Crop(box) : difference,
                   Shifted(region, -box.left, -box.top),
                   tile,
                   threads.Part(0, 0.2));
  const auto [a, b] = patch.Thresholds(share, threads.Part(0.2, 0.6));

  // The eroded core of A lies within the pixels above half the threshold, so it matters only if it is not sparse.
  const double sparse = SparseShare * static_cast<double>(Area(region));
  if (static_cast<double>(a.atLeastThreshold) >= sparse)
  {
    const RunLengthMask top = WithoutObjectsSmallerThan(patch.Where(a.threshold, -Infinity, threads.Part(0.6, 0.7)), 2);
    const RunLengthMask core = ErodedBySquare(top, 1, 1, { 0, 0, box.Width(), box.Height() });
    if (static_cast<double>(Area(core)) >= sparse)
    {
      return Shifted(Intersection(core, patch.Where(-Infinity, b.threshold, threads.Part(0.7, 1))), box.left, box.top);
    }
  }
  const float aboveHalf = std::nextafter(a.threshold / 2, Infinity);
  return Shifted(patch.WhereShortlisted(aboveHalf, b.threshold, threads.Part(0.7, 1)), box.left, box.top);
}
} // namespace microcalc
