#ifndef microcalc_Convolution_h
#define microcalc_Convolution_h

#include "kernels/Rows.h"
#include "microcalc/detail/Plane.h"
#include "microcalc/detail/Threads.h"

#include <cstdlib>
#include <vector>

namespace microcalc
{
/** One side of a symmetric filter that sums to 1: the weights at distances 1, 2 and so on. */
using Taps = std::vector<float>;

constexpr int MostTaps = 32;

/** Reflects an index about the first and last samples, without repeating them. */
inline int
Mirror(int index, int size)
{
  if (index >= 0 && index < size)
  {
    return index;
  }
  const int period = std::max(1, 2 * (size - 1));
  index = std::abs(index) % period;
  return index < size ? index : period - index;
}

/** Filters the rows that at(distance) gives. Rows of an image filter it down; shifts of one row filter it along. */
template <typename TAt>
void
Convolve(const Taps & taps, const TAt & at, float * out, int n)
{
  const float * pairs[2 * MostTaps];
  const int     count = static_cast<int>(taps.size());
  for (int i = 0; i < count; ++i)
  {
    pairs[2 * i] = at(-i - 1);
    pairs[2 * i + 1] = at(i + 1);
  }
  rows::Symmetric(at(0), pairs, taps.data(), count, out, n);
}

/** A row with room to read beyond its ends. */
class PaddedRow
{
public:
  PaddedRow(int width, int margin)
    : m_Width(width)
    , m_Margin(margin)
    , m_Values(width + 2 * margin)
  {}

  float *
  Data()
  {
    return m_Values.data() + m_Margin;
  }

  /** Sets each pixel x of the margins to the one at source(x). */
  template <typename TSource>
  void
  Pad(const TSource & source)
  {
    for (int i = 0; i < m_Margin; ++i)
    {
      Data()[-1 - i] = Data()[source(-1 - i)];
      Data()[m_Width + i] = Data()[source(m_Width + i)];
    }
  }

private:
  int                m_Width;
  int                m_Margin;
  std::vector<float> m_Values;
};

/** Gives rows of an image under a separable filter, with the edge pixels repeated outwards. One for each thread. */
class SeparableFilter
{
public:
  SeparableFilter(Pixels image, Taps taps);

  void
  Row(int y, float * out);

private:
  Pixels    m_Image;
  Taps      m_Taps;
  PaddedRow m_Between;
};

/** By a Gaussian of `sigma` pixels, which may be 0. */
Microcalcification_EXPORT Plane
Blurred(Pixels image, double sigma, const Threads & threads);

/** How one axis is resampled: output x mixes the inputs from first[x] on, by weights[i * outputs + x]. */
struct Resampling
{
  int                       taps = 0;
  std::vector<std::int32_t> first;
  std::vector<float>        weights;
};

/** A Gaussian of `sigma` input pixels, at the input positions start, start + step and so on. */
Microcalcification_EXPORT Resampling
GaussianResampling(int inputs, int outputs, double start, double step, double sigma);

Microcalcification_EXPORT Plane
Resampled(Pixels image, const Resampling & alongX, const Resampling & alongY, const Threads & threads);
} // namespace microcalc

#endif
