#include "kernels/Rows.h"

#include <algorithm>
#include <type_traits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/RowsSimd.cxx"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace microcalc::rows::HWY_NAMESPACE
{
namespace hn = hwy::HWY_NAMESPACE;

/** Calls body(tag, x) on whole vectors, and then on each pixel that is left. */
template <typename TLane = float, typename TBody>
HWY_INLINE void
ForEachVector(int from, int to, const TBody & body)
{
  const hn::CappedTag<TLane, 64 / sizeof(TLane)> wide;
  const int                                      lanes = static_cast<int>(hn::Lanes(wide));
  int                                            x = from;
  for (; x + lanes <= to; x += lanes)
  {
    body(wide, x);
  }
  for (; x < to; ++x)
  {
    body(hn::CappedTag<TLane, 1>(), x);
  }
}

/** For a body that may be called twice on a pixel. The first and last vectors overlap their neighbours, so that no
 * pixel goes alone and the vectors between do not straddle the cache lines of `row`. */
template <typename TBody>
HWY_INLINE void
ForEachAlignedVector(const float * row, int n, const TBody & body)
{
  const hn::CappedTag<float, 16> wide;
  const int                      lanes = static_cast<int>(hn::Lanes(wide));
  if (n < lanes)
  {
    ForEachVector(0, n, body);
    return;
  }
  body(wide, 0);
  const auto past = static_cast<int>(reinterpret_cast<std::uintptr_t>(row) / sizeof(float) % lanes);
  for (int x = lanes - past; x + lanes < n; x += lanes)
  {
    body(wide, x);
  }
  body(wide, n - lanes);
}

/** Calls found(first column, bits) for each group of up to 64 columns, with the bits that test(tag, x) sets. */
template <typename TLane, typename TTest, typename TFound>
HWY_INLINE void
ForEachWord(int from, int to, const TTest & test, const TFound & found)
{
  for (int first = from; first < to; first += 64)
  {
    std::uint64_t word = 0;
    ForEachVector<TLane>(first, std::min(to, first + 64), [&](auto d, int x) HWY_ATTR {
      std::uint8_t      bytes[8] = {};
      const std::size_t count = hn::StoreMaskBits(d, test(d, x), bytes);
      for (std::size_t byte = 0; byte < count; ++byte)
      {
        word |= std::uint64_t{ bytes[byte] } << (x - first + 8 * byte);
      }
    });
    found(first, word);
  }
}

template <typename TLane, typename TTest>
HWY_INLINE void
AppendWhere(Run span, RunLengthMask & shape, const TTest & test)
{
  std::uint64_t open = 0;
  int           begin = 0;
  ForEachWord<TLane>(span.begin, span.end, test, [&](int first, std::uint64_t word) HWY_ATTR {
    for (std::uint64_t edges = word ^ (word << 1 | open); edges != 0; edges &= edges - 1)
    {
      const int x = first + static_cast<int>(hwy::Num0BitsBelowLS1Bit_Nonzero64(edges));
      if (open != 0)
      {
        shape.push_back({ span.y, begin, x });
      }
      begin = x;
      open ^= 1;
    }
  });
  if (open != 0)
  {
    shape.push_back({ span.y, begin, span.end });
  }
}

/** Calls body(taps, rows, weights). For few taps the count is a constant and the rest are copies, which no store can
 * change, so the compiler unrolls the loop over them and keeps them in registers. */
template <int NRowsPerTap, int NTaps = 6, typename TBody>
HWY_INLINE void
WithTaps(int taps, const float * const * rows, const float * weights, const TBody & body)
{
  if constexpr (NTaps == 0)
  {
    body(taps, rows, weights);
  }
  else if (taps == NTaps)
  {
    const float * ownRows[NRowsPerTap * NTaps];
    float         ownWeights[NTaps];
    std::copy_n(rows, NRowsPerTap * NTaps, ownRows);
    std::copy_n(weights, NTaps, ownWeights);
    body(std::integral_constant<int, NTaps>(), ownRows, ownWeights);
  }
  else
  {
    WithTaps<NRowsPerTap, NTaps - 1>(taps, rows, weights, body);
  }
}

HWY_FLATTEN void
Symmetric(const float * centre, const float * const * pairs, const float * weights, int taps, float * out, int n)
{
  WithTaps<2>(taps, pairs, weights, [=](auto count, const float * const * rows, const float * factors) HWY_ATTR {
    ForEachAlignedVector(centre, n, [=](auto d, int x) HWY_ATTR {
      const auto middle = hn::LoadU(d, centre + x);
      const auto twice = hn::Add(middle, middle);
      auto       sum = hn::Zero(d);
      for (int i = 0; i < count; ++i)
      {
        const auto pair = hn::Add(hn::LoadU(d, rows[2 * i] + x), hn::LoadU(d, rows[2 * i + 1] + x));
        sum = hn::Add(sum, hn::Mul(hn::Set(d, factors[i]), hn::Sub(pair, twice)));
      }
      hn::StoreU(hn::Add(middle, sum), d, out + x);
    });
  });
}

HWY_FLATTEN void
Blend(const float * const * inputs, const float * weights, int taps, float * out, int n)
{
  WithTaps<1>(taps, inputs, weights, [=](auto count, const float * const * rows, const float * factors) HWY_ATTR {
    ForEachAlignedVector(rows[0], n, [=](auto d, int x) HWY_ATTR {
      const auto base = hn::LoadU(d, rows[0] + x);
      auto       sum = hn::Zero(d);
      for (int i = 1; i < count; ++i)
      {
        sum = hn::Add(sum, hn::Mul(hn::Set(d, factors[i]), hn::Sub(hn::LoadU(d, rows[i] + x), base)));
      }
      hn::StoreU(hn::Add(base, sum), d, out + x);
    });
  });
}

void
BlendAlong(const float * in, const std::int32_t * first, const float * weights, int taps, float * out, int n)
{
  ForEachVector(0, n, [&](auto d, int x) HWY_ATTR {
    const hn::RebindToSigned<decltype(d)> whole;
    const int                             lanes = static_cast<int>(hn::Lanes(d));
    const auto                            index = hn::LoadU(whole, first + x);
    const auto                            blend = [&](const auto & fetch) HWY_ATTR {
      const auto base = fetch(0);
      auto       sum = hn::Zero(d);
      for (int i = 1; i < taps; ++i)
      {
        sum = hn::Add(sum, hn::Mul(hn::LoadU(d, weights + i * n + x), hn::Sub(fetch(i), base)));
      }
      hn::StoreU(hn::Add(base, sum), d, out + x);
    };
    // Picking from two loaded vectors is several times quicker than a gather, where they span all that is needed.
    if (first[x + lanes - 1] - first[x] >= 2 * lanes || first[x] + 2 * lanes > first[n - 1])
    {
      blend([&](int i) HWY_ATTR { return hn::GatherIndex(d, in + i, index); });
      return;
    }
    const auto offset = hn::Sub(index, hn::Set(whole, first[x]));
    const auto inFirst = hn::RebindMask(d, hn::Lt(offset, hn::Set(whole, lanes)));
    const auto lane = hn::IndicesFromVec(d, hn::And(offset, hn::Set(whole, lanes - 1)));
    blend([&](int i) HWY_ATTR {
      const float * from = in + first[x] + i;
      return hn::IfThenElse(inFirst,
                            hn::TableLookupLanes(hn::LoadU(d, from), lane),
                            hn::TableLookupLanes(hn::LoadU(d, from + lanes), lane));
    });
  });
}

void
Combine(float weightA, const float * a, float weightB, const float * b, float * out, int n)
{
  ForEachVector(0, n, [&](auto d, int x) HWY_ATTR {
    const auto first = hn::Mul(hn::Set(d, weightA), hn::LoadU(d, a + x));
    hn::StoreU(hn::Add(first, hn::Mul(hn::Set(d, weightB), hn::LoadU(d, b + x))), d, out + x);
  });
}

void
Deinterleave(const float * in, float * even, float * odd, int n)
{
  ForEachVector(0, n, [&](auto d, int x) HWY_ATTR {
    auto evens = hn::Zero(d);
    auto odds = hn::Zero(d);
    hn::LoadInterleaved2(d, in + 2 * x, evens, odds);
    hn::StoreU(evens, d, even + x);
    hn::StoreU(odds, d, odd + x);
  });
}

void
Interleave(const float * even, const float * odd, float * out, int n)
{
  ForEachVector(0, n, [&](auto d, int x) HWY_ATTR {
    hn::StoreInterleaved2(hn::LoadU(d, even + x), hn::LoadU(d, odd + x), d, out + 2 * x);
  });
}

void
Accumulate(const float * in, double * sums, int n)
{
  ForEachVector<double>(0, n, [&](auto d, int x) HWY_ATTR {
    const auto values = hn::PromoteTo(d, hn::LoadU(hn::Rebind<float, decltype(d)>(), in + x));
    hn::StoreU(hn::Add(hn::LoadU(d, sums + x), values), d, sums + x);
  });
}

void
Extremes(const float * in, float * lows, float * highs, int n)
{
  ForEachVector(0, n, [&](auto d, int x) HWY_ATTR {
    const auto values = hn::LoadU(d, in + x);
    hn::StoreU(hn::Min(values, hn::LoadU(d, lows + x)), d, lows + x);
    hn::StoreU(hn::Max(values, hn::LoadU(d, highs + x)), d, highs + x);
  });
}

void
Sift(const float * in, int n, float floor, float low, float high, Tally & tally)
{
  std::size_t counted = 0;
  std::size_t above = 0;
  const auto  test = [&](auto d, int x) HWY_ATTR {
    const auto values = hn::LoadU(d, in + x);
    counted += hn::CountTrue(d, hn::Gt(values, hn::Set(d, floor)));
    above += hn::CountTrue(d, hn::Gt(values, hn::Set(d, high)));
    return hn::And(hn::Ge(values, hn::Set(d, low)), hn::Le(values, hn::Set(d, high)));
  };
  ForEachWord<float>(0, n, test, [&](int first, std::uint64_t word) HWY_ATTR {
    for (; word != 0; word &= word - 1)
    {
      tally.bracketed.push_back(in[first + hwy::Num0BitsBelowLS1Bit_Nonzero64(word)]);
    }
  });
  tally.counted += counted;
  tally.above += above;
}

void
AppendWhereBoth(const float * a, float leastA, const float * b, float leastB, Run span, RunLengthMask & shape)
{
  AppendWhere<float>(span, shape, [&](auto d, int x) HWY_ATTR {
    return hn::And(hn::Ge(hn::LoadU(d, a + x), hn::Set(d, leastA)), hn::Ge(hn::LoadU(d, b + x), hn::Set(d, leastB)));
  });
}

void
AppendNonZero(const std::uint8_t * in, int n, int y, RunLengthMask & shape)
{
  AppendWhere<std::uint8_t>(
    { y, 0, n }, shape, [&](auto d, int x) HWY_ATTR { return hn::Ne(hn::LoadU(d, in + x), hn::Zero(d)); });
}

void
Curvature(const float * above, const float * row, const float * below, float * spot, float * roughness, int n)
{
  ForEachAlignedVector(row, n, [&](auto d, int x) HWY_ATTR {
    const auto twice = hn::Mul(hn::Set(d, 2), hn::LoadU(d, row + x));
    const auto alongX = hn::Sub(twice, hn::Add(hn::LoadU(d, row + x - 1), hn::LoadU(d, row + x + 1)));
    const auto alongY = hn::Sub(twice, hn::Add(hn::LoadU(d, above + x), hn::LoadU(d, below + x)));
    const auto falling = hn::Add(hn::LoadU(d, above + x - 1), hn::LoadU(d, below + x + 1));
    const auto rising = hn::Add(hn::LoadU(d, above + x + 1), hn::LoadU(d, below + x - 1));
    const auto twist = hn::Mul(hn::Set(d, 0.5F), hn::Sub(falling, rising));
    const auto stretch = hn::Sub(alongX, alongY);
    const auto laplacian = hn::Add(alongX, alongY);
    const auto spread = hn::Sqrt(hn::Add(hn::Mul(stretch, stretch), hn::Mul(twist, twist)));
    hn::StoreU(hn::Sub(laplacian, spread), d, spot + x);
    hn::StoreU(hn::Abs(laplacian), d, roughness + x);
  });
}

void
AppendMaxima(const float *      above,
             const float *      row,
             const float *      below,
             const float *      least,
             int                n,
             std::vector<int> & columns)
{
  const auto test = [&](auto d, int x) HWY_ATTR {
    auto earlier = hn::LoadU(d, row + x - 1);
    auto later = hn::Max(hn::LoadU(d, row + x + 1), hn::LoadU(d, least + x));
    for (int column = x - 1; column <= x + 1; ++column)
    {
      earlier = hn::Max(earlier, hn::LoadU(d, above + column));
      later = hn::Max(later, hn::LoadU(d, below + column));
    }
    // Of equal neighbours, the first counts.
    const auto values = hn::LoadU(d, row + x);
    return hn::And(hn::Gt(values, earlier), hn::Ge(values, later));
  };
  ForEachWord<float>(0, n, test, [&](int first, std::uint64_t word) HWY_ATTR {
    for (; word != 0; word &= word - 1)
    {
      columns.push_back(first + static_cast<int>(hwy::Num0BitsBelowLS1Bit_Nonzero64(word)));
    }
  });
}

void
CompressContrast(const float * in, const float * mean, const float * gain, float * out, int n)
{
  ForEachVector(0, n, [&](auto d, int x) HWY_ATTR {
    const auto value = hn::Mul(hn::Sub(hn::LoadU(d, in + x), hn::LoadU(d, mean + x)), hn::LoadU(d, gain + x));
    const auto compressed = hn::Div(value, hn::Sqrt(hn::Add(hn::Set(d, 1), hn::Abs(value))));
    hn::StoreU(hn::Min(hn::Max(compressed, hn::Set(d, -8)), hn::Set(d, 8)), d, out + x);
  });
}

#if HWY_TARGET == HWY_SCALAR
/** With no vector to hold a pair. Sums wrap around, as they do in vectors. */
template <int VCells, int VVectors>
void
ConvolveTile(const Activation *       in,
             const ConvolutionLayer & layer,
             CoarseCells              added,
             Activation *             out,
             int                      x,
             int                      first)
{
  for (int i = 0; i < VCells * VVectors; ++i)
  {
    const int cell = x + i / VVectors;
    const int channel = first + i % VVectors;
    auto      sum = static_cast<std::uint32_t>(layer.biases[channel]);
    for (int input = 0; input < layer.window.rows * layer.window.length; ++input)
    {
      sum +=
        in[cell * layer.window.step + input / layer.window.length * layer.window.stride + input % layer.window.length] *
        layer.weights[(input / 2 * layer.channels + channel) * 2 + input % 2];
    }
    const int value = (static_cast<std::int32_t>(sum) >> WeightBits) +
                      (added.cells != nullptr ? added.cells[(cell + added.phase) / 2 * layer.channels + channel] : 0);
    out[cell * layer.channels + channel] =
      static_cast<Activation>(std::clamp(value, layer.rectify ? 0 : INT16_MIN, INT16_MAX));
  }
}
#else
/** Some cells from x by some vectors of channels, with all of their sums in registers. */
template <int VCells, int VVectors>
HWY_INLINE void
ConvolveTile(const Activation *       in,
             const ConvolutionLayer & layer,
             CoarseCells              added,
             Activation *             out,
             int                      x,
             int                      channel)
{
  const hn::CappedTag<std::int32_t, ChannelGroup>  d;
  const hn::Repartition<std::int16_t, decltype(d)> pairs;
  const hn::Rebind<std::int16_t, decltype(d)>      narrow;
  const int                                        lanes = static_cast<int>(hn::Lanes(d));
  const Footprint                                  window = layer.window;
  const std::ptrdiff_t                             channels = layer.channels;
  hn::Vec<decltype(d)>                             sums[VCells * VVectors];
  hn::Vec<decltype(d)>                             others[VCells * VVectors]; // Unused on x86.
  HWY_UNROLL(16)
  for (int i = 0; i < VCells * VVectors; ++i)
  {
    sums[i] = others[i] = hn::Zero(d);
  }
  const std::int16_t * weights = layer.weights + 2 * channel;
  in += x * window.step;
  for (int row = 0; row < window.rows; ++row, in += window.stride)
  {
    HWY_UNROLL(4)
    for (int input = 0; input < window.length; input += 2, weights += 2 * channels)
    {
      HWY_UNROLL(16)
      for (int i = 0; i < VCells * VVectors; ++i)
      {
        std::int32_t pair;
        hwy::CopyBytes<sizeof(pair)>(in + input + static_cast<std::ptrdiff_t>(i / VVectors) * window.step, &pair);
        sums[i] = hn::ReorderWidenMulAccumulate(d,
                                                hn::BitCast(pairs, hn::Set(d, pair)),
                                                hn::LoadU(pairs, weights + i % VVectors * 2 * lanes),
                                                sums[i],
                                                others[i]);
      }
    }
  }
  const auto least = hn::Set(d, layer.rectify ? 0 : INT16_MIN);
  HWY_UNROLL(16)
  for (int i = 0; i < VCells * VVectors; ++i)
  {
    const int cell = x + i / VVectors;
    const int first = channel + i % VVectors * lanes;
    auto      sum = hn::ShiftRight<WeightBits>(
      hn::Add(hn::RearrangeToOddPlusEven(sums[i], others[i]), hn::LoadU(d, layer.biases + first)));
    if (added.cells != nullptr)
    {
      sum =
        hn::Add(sum, hn::PromoteTo(d, hn::LoadU(narrow, added.cells + ((cell + added.phase) >> 1) * channels + first)));
    }
    hn::StoreU(hn::DemoteTo(narrow, hn::Max(sum, least)), narrow, out + cell * channels + first);
  }
}
#endif

/** Whole tiles of this many cells, and then the rest by smaller ones. */
template <int VCells>
void
ConvolveCells(const Activation * in, const ConvolutionLayer & layer, CoarseCells added, Activation * out, int x, int n)
{
  const int lanes = static_cast<int>(hn::Lanes(hn::CappedTag<std::int32_t, ChannelGroup>()));
  for (; x + VCells <= n; x += VCells)
  {
    int channel = 0;
    for (; channel + 2 * lanes <= layer.channels; channel += 2 * lanes)
    {
      ConvolveTile<VCells, 2>(in, layer, added, out, x, channel);
    }
    if (channel < layer.channels)
    {
      ConvolveTile<VCells, 1>(in, layer, added, out, x, channel);
    }
  }
  if constexpr (VCells > 1)
  {
    ConvolveCells<VCells / 2>(in, layer, added, out, x, n);
  }
}

void
ConvolveLayer(const Activation * in, const ConvolutionLayer & layer, CoarseCells added, Activation * out, int n)
{
  // Only the widest vectors come with 32 registers.
  ConvolveCells<(HWY_MAX_BYTES >= 64 ? 8 : 4)>(in, layer, added, out, 0, n);
}

void
Quantize(const float * even, const float * odd, Activation * out, int n)
{
  ForEachVector(0, n, [&](auto d, int x) HWY_ATTR {
    const hn::Rebind<Activation, decltype(d)> narrow;
    const auto                                whole = [&](const float * from) HWY_ATTR {
      return hn::DemoteTo(narrow, hn::NearestInt(hn::Mul(hn::LoadU(d, from + x), hn::Set(d, 1 << ActivationBits))));
    };
    hn::StoreInterleaved2(whole(even), whole(odd), narrow, out + 2 * x);
  });
}
} // namespace microcalc::rows::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace microcalc::rows
{
// NOLINTBEGIN(bugprone-macro-parentheses): the last two arguments bring their own.
#  define MICROCALC_DISPATCH(name, parameters, arguments) \
    HWY_EXPORT(name);                                     \
    void name parameters                                  \
    {                                                     \
      HWY_DYNAMIC_DISPATCH(name) arguments;               \
    }

// NOLINTEND(bugprone-macro-parentheses)

MICROCALC_DISPATCH(
  Symmetric,
  (const float * centre, const float * const * pairs, const float * weights, int taps, float * out, int n),
  (centre, pairs, weights, taps, out, n))
MICROCALC_DISPATCH(Blend,
                   (const float * const * inputs, const float * weights, int taps, float * out, int n),
                   (inputs, weights, taps, out, n))
MICROCALC_DISPATCH(BlendAlong,
                   (const float * in, const std::int32_t * first, const float * weights, int taps, float * out, int n),
                   (in, first, weights, taps, out, n))
MICROCALC_DISPATCH(Combine,
                   (float weightA, const float * a, float weightB, const float * b, float * out, int n),
                   (weightA, a, weightB, b, out, n))
MICROCALC_DISPATCH(Deinterleave, (const float * in, float * even, float * odd, int n), (in, even, odd, n))
MICROCALC_DISPATCH(Interleave, (const float * even, const float * odd, float * out, int n), (even, odd, out, n))
MICROCALC_DISPATCH(Accumulate, (const float * in, double * sums, int n), (in, sums, n))
MICROCALC_DISPATCH(Extremes, (const float * in, float * lows, float * highs, int n), (in, lows, highs, n))
MICROCALC_DISPATCH(Sift,
                   (const float * in, int n, float floor, float low, float high, Tally & tally),
                   (in, n, floor, low, high, tally))
MICROCALC_DISPATCH(AppendWhereBoth,
                   (const float * a, float leastA, const float * b, float leastB, Run span, RunLengthMask & shape),
                   (a, leastA, b, leastB, span, shape))
MICROCALC_DISPATCH(AppendNonZero, (const std::uint8_t * in, int n, int y, RunLengthMask & shape), (in, n, y, shape))
MICROCALC_DISPATCH(
  Curvature,
  (const float * above, const float * row, const float * below, float * spot, float * roughness, int n),
  (above, row, below, spot, roughness, n))
MICROCALC_DISPATCH(
  AppendMaxima,
  (const float * above, const float * row, const float * below, const float * least, int n, std::vector<int> & columns),
  (above, row, below, least, n, columns))
MICROCALC_DISPATCH(CompressContrast,
                   (const float * in, const float * mean, const float * gain, float * out, int n),
                   (in, mean, gain, out, n))
MICROCALC_DISPATCH(ConvolveLayer,
                   (const Activation * in, const ConvolutionLayer & layer, CoarseCells added, Activation * out, int n),
                   (in, layer, added, out, n))
MICROCALC_DISPATCH(Quantize, (const float * even, const float * odd, Activation * out, int n), (even, odd, out, n))
} // namespace microcalc::rows
#endif
