#include "kernels/Wavelet.h"

#include "microcalc/detail/Bands.h"

namespace microcalc::wavelet
{
namespace
{
const Taps AnalysisLow{ 0.266864118443F, -0.078223266529F, -0.016864118443F, 0.026748757411F };
// The high-pass filter is the sample less this one.
const Taps AnalysisHighComplement{ 0.295635881557F, 0.028771763114F, -0.045635881557F };
// The synthesis low-pass filter, split into the parts that make even and odd samples.
const Taps      SynthesisEven{ -0.057543526229F };
constexpr float SynthesisOdd[] = { -0.091271763114F, 0.591271763114F, 0.591271763114F, -0.091271763114F };

template <typename TAt>
void
HighPass(const TAt & at, float * out, int n)
{
  Convolve(AnalysisHighComplement, at, out, n);
  rows::Combine(1, at(0), -1, out, out, n);
}

/** at(i) is low-pass sample k + i; the output is sample 2k, or 2k + 1 if odd. */
template <typename TAt>
void
Synthesize(const TAt & at, bool odd, float * out, int n)
{
  if (odd)
  {
    const float * inputs[] = { at(-1), at(0), at(1), at(2) };
    rows::Blend(inputs, SynthesisOdd, 4, out, n);
  }
  else
  {
    Convolve(SynthesisEven, at, out, n);
  }
}
} // namespace

void
LowRow(Pixels image, int k, float * out)
{
  Convolve(
    AnalysisLow, [&](int distance) { return image.Row(Mirror(2 * k + distance, image.height)); }, out, image.width);
}

void
HighRow(Pixels image, int k, float * out)
{
  HighPass([&](int distance) { return image.Row(Mirror(2 * k + 1 + distance, image.height)); }, out, image.width);
}

void
ExpandedRow(Pixels low, int y, int height, float * out)
{
  Synthesize([&](int i) { return low.Row(Mirror(2 * (y / 2 + i), height) / 2); }, y % 2 != 0, out, low.width);
}

AlongRows::AlongRows(int width)
  : m_Width(width)
  , m_Even(Half(width), 3)
  , m_Odd(width / 2, 3)
  , m_Scratch(Half(width))
{}

void
AlongRows::Load(const float * row)
{
  rows::Deinterleave(row, m_Even.Data(), m_Odd.Data(), m_Width / 2);
  m_Even.Data()[Half(m_Width) - 1] = row[2 * (Half(m_Width) - 1)];
  PadEven();
  if (m_Width > 1)
  {
    m_Odd.Pad([this](int k) { return Mirror(2 * k + 1, m_Width) / 2; });
  }
}

void
AlongRows::Low(float * out)
{
  Convolve(AnalysisLow, [this](int distance) { return At(distance); }, out, Half(m_Width));
}

void
AlongRows::High(float * out)
{
  HighPass([this](int distance) { return At(distance + 1); }, out, m_Width / 2);
}

void
AlongRows::Expand(const float * low, float * out)
{
  std::copy_n(low, Half(m_Width), m_Even.Data());
  PadEven();
  const auto at = [this](int i) { return m_Even.Data() + i; };
  Synthesize(at, false, m_Scratch.data(), Half(m_Width));
  Synthesize(at, true, m_Odd.Data(), m_Width / 2);
  rows::Interleave(m_Scratch.data(), m_Odd.Data(), out, m_Width / 2);
  out[2 * (Half(m_Width) - 1)] = m_Scratch.back();
}

const float *
AlongRows::At(int distance)
{
  // A row of one pixel mirrors onto itself.
  return distance % 2 == 0 || m_Width == 1 ? m_Even.Data() + distance / 2 : m_Odd.Data() + (distance - 1) / 2;
}

void
AlongRows::PadEven()
{
  m_Even.Pad([this](int k) { return Mirror(2 * k, m_Width) / 2; });
}

Plane
Approximation(Pixels image, const Threads & threads)
{
  Plane approximation(Half(image.width), Half(image.height));
  ForEachBand(threads, approximation.height, [&](int top, int bottom) {
    AlongRows          along(image.width);
    std::vector<float> row(image.width);
    for (int k = top; k < bottom; ++k)
    {
      LowRow(image, k, row.data());
      along.Load(row.data());
      along.Low(approximation.Row(k));
    }
  });
  return approximation;
}

Plane
ShiftedByOne(Pixels image)
{
  Plane shifted(image.width + 1, image.height + 1);
  for (int y = 0; y < shifted.height; ++y)
  {
    const float * row = image.Row(Mirror(y - 1, image.height));
    shifted.Row(y)[0] = row[Mirror(-1, image.width)];
    std::copy_n(row, image.width, shifted.Row(y) + 1);
  }
  return shifted;
}
} // namespace microcalc::wavelet
