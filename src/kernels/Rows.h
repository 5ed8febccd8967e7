#ifndef microcalc_Rows_h
#define microcalc_Rows_h

#include "microcalc/RunLengthMask.h"

#include <cstddef>
#include <cstdint>
#include <vector>

/** Vector loops over rows of n pixels, on the best instruction set that the processor has.
 *
 * No sum runs across lanes, so each instruction set gives the same bits. Filters add weighted differences to one of
 * their inputs, so a flat image comes through exactly and rounding makes no pattern for a threshold to find. An output
 * must not overlap an input, unless its function says that it may.
 */
namespace microcalc::rows
{
/** out = centre + the sum over i of weights[i] * (pairs[2i] + pairs[2i + 1] - 2 * centre). */
void
Symmetric(const float * centre, const float * const * pairs, const float * weights, int taps, float * out, int n);

/** The weighted mean of some rows. The weights must sum to 1, and the first is not read. */
void
Blend(const float * const * inputs, const float * weights, int taps, float * out, int n);

/** As Blend, along a row: out[x] mixes in[first[x] + i] by weights[i * n + x]. `first` must not fall. */
void
BlendAlong(const float * in, const std::int32_t * first, const float * weights, int taps, float * out, int n);

/** out = weightA * a + weightB * b. The output may be one of the inputs. */
void
Combine(float weightA, const float * a, float weightB, const float * b, float * out, int n);

/** Splits n pairs. */
void
Deinterleave(const float * in, float * even, float * odd, int n);

/** Makes n pairs. */
void
Interleave(const float * even, const float * odd, float * out, int n);

/** Adds a row to running sums, in double precision. */
void
Accumulate(const float * in, double * sums, int n);

/** Widens running lows and highs to hold a row. */
void
Extremes(const float * in, float * lows, float * highs, int n);

struct Tally
{
  std::size_t        counted = 0; ///< Values above the floor.
  std::size_t        above = 0;   ///< Values above the bracket.
  std::vector<float> bracketed;
};

/** Sorts values into those above a floor, those from low to high, and those above high. */
void
Sift(const float * in, int n, float floor, float low, float high, Tally & tally);

/** Appends the parts of a span where a >= leastA and b >= leastB. The rows are indexed by column. */
void
AppendWhereBoth(const float * a, float leastA, const float * b, float leastB, Run span, RunLengthMask & shape);

void
AppendNonZero(const std::uint8_t * in, int n, int y, RunLengthMask & shape);

/** From the Hessian of the middle row: how sharply the image falls away in its flattest direction, which is large
 * on a spot and small on a line or an edge, and the size of the Laplacian. Reads one pixel beyond each end. */
void
Curvature(const float * above, const float * row, const float * below, float * spot, float * roughness, int n);

/** Appends the columns where the middle row reaches `least` and tops its eight neighbours. Reads as Curvature does. */
void
AppendMaxima(const float *      above,
             const float *      row,
             const float *      below,
             const float *      least,
             int                n,
             std::vector<int> & columns);

/** out = v / sqrt(1 + |v|), within -8 and 8, for v = (in - mean) * gain. The output may be the input. */
void
CompressContrast(const float * in, const float * mean, const float * gain, float * out, int n);

/** A window of a convolution: `rows` runs of `length` inputs, each `stride` after the last. */
struct Footprint
{
  int            rows;
  int            length;
  std::ptrdiff_t stride;
  int            step; ///< From one output's window to the next.
};

/** The number of a network layer's outputs is a multiple of this. */
constexpr int ChannelGroup = 16;

/** A network's values are whole numbers of these parts, which doubles its speed and makes it exact on any processor. */
constexpr int WeightBits = 12;
constexpr int ActivationBits = 9;
using Activation = std::int16_t;

struct ConvolutionLayer
{
  Footprint            window;  ///< Its length is even.
  const std::int16_t * weights; ///< For each pair of inputs, a pair for each channel.
  const std::int32_t * biases;  ///< In units of a weight times an activation.
  int                  channels;
  bool                 rectify;
};

/** Cells of half the resolution, of which output x takes number (x + phase) / 2. */
struct CoarseCells
{
  const Activation * cells = nullptr;
  int                phase = 0;
};

/** A row of n cells of a network's layer, with the channels of each cell side by side. It saturates. */
void
ConvolveLayer(const Activation * in, const ConvolutionLayer & layer, CoarseCells added, Activation * out, int n);

/** Rounds two rows, whose values are under 64, into pairs of activations. */
void
Quantize(const float * even, const float * odd, Activation * out, int n);
} // namespace microcalc::rows

#endif
