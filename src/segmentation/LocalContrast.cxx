#include "segmentation/LocalContrast.h"

#include "kernels/Convolution.h"
#include "microcalc/detail/Bands.h"

#include <cmath>

namespace microcalc
{
namespace
{
constexpr double BackgroundBlurMm = 1.8;
/** The contrast, in units of the noise, at which compression sets in. */
constexpr float ContrastUnit = 10;
constexpr float CurvatureUnit = 3;

/** A coarse grid's values along the rows of a fine one, by linear interpolation. */
class Magnified
{
public:
  Magnified(const Layer & coarse, const Layer & fine)
    : m_Rows(fine.values.width, coarse.values.height)
    , m_Start(coarse.Index(fine.origin).y)
    , m_Step(fine.pitch / coarse.pitch)
  {
    const int                 width = m_Rows.width;
    const int                 taps = std::min(2, coarse.values.width);
    std::vector<std::int32_t> first(width);
    std::vector<float>        weights(2 * static_cast<std::size_t>(width));
    for (int x = 0; x < width; ++x)
    {
      const double at = std::clamp(coarse.Index(fine.Position(x, 0)).x, 0.0, coarse.values.width - 1.0);
      first[x] = std::min(static_cast<int>(at), coarse.values.width - taps);
      weights[width + x] = static_cast<float>(at - first[x]);
    }
    for (int y = 0; y < m_Rows.height; ++y)
    {
      rows::BlendAlong(coarse.values.Row(y), first.data(), weights.data(), taps, m_Rows.Row(y), width);
    }
  }

  void
  Row(int y, float * out) const
  {
    const double  at = std::clamp(m_Start + y * m_Step, 0.0, m_Rows.height - 1.0);
    const int     above = static_cast<int>(at);
    const float * inputs[] = { m_Rows.Row(above), &m_Rows.Near(0, above + 1) };
    const float   weights[] = { 0, static_cast<float>(at - above) };
    rows::Blend(inputs, weights, 2, out, m_Rows.width);
  }

private:
  Plane  m_Rows;
  double m_Start;
  double m_Step;
};

/** The local mean of the cells that are `within` the region, so that air and labels cast no halo. */
Layer
LocalMean(const Layer & detail, const Layer & cells, const Plane & within, const Threads & threads)
{
  const Point  start = detail.Index(cells.origin);
  const double step = cells.pitch / detail.pitch;
  const Plane  means = Resampled(detail.values,
                                 GaussianResampling(detail.values.width, within.width, start.x, step, step / 3),
                                 GaussianResampling(detail.values.height, within.height, start.y, step, step / 3),
                                 threads);
  const Plane  terms(within.width, within.height);
  std::transform(means.Row(0), means.Row(means.height), within.Row(0), terms.Row(0), std::multiplies<>());
  const Plane weights = Blurred(within, BackgroundBlurMm / cells.pitch, Threads(1));
  Plane       local = Blurred(terms, BackgroundBlurMm / cells.pitch, Threads(1));
  for (std::ptrdiff_t cell = 0; cell < local.height * local.stride; ++cell)
  {
    local.data[cell] = weights.data[cell] > 1e-3F ? local.data[cell] / weights.data[cell] : means.data[cell];
  }
  return { std::move(local), cells.pitch, cells.origin };
}

/** Turns noise into gain, which is 0 unless a cell is within the region or beside it. */
void
InvertNoise(View<float> noise, Pixels within)
{
  for (int y = 0; y < noise.height; ++y)
  {
    for (int x = 0; x < noise.width; ++x)
    {
      bool near = false;
      for (int cell = 0; cell < 9; ++cell)
      {
        near = near || within.Near(x + cell % 3 - 1, y + cell / 3 - 1) > 0;
      }
      noise.Row(y)[x] = near ? 1 / (ContrastUnit * noise.Row(y)[x]) : 0;
    }
  }
}
} // namespace

NetworkInput
LocalContrast(Pixels image, Spacing spacing, const RunLengthMask & region, const Threads & threads)
{
  NetworkInput  input{ OnFinestGrid(image, spacing, threads.Part(0, 0.4)), {} };
  const Layer & detail = input.contrast;
  const Layer   smooth{ Blurred(detail.values, ScaleSpace::FinestBlurCells, threads.Part(0.4, 0.6)),
                        detail.pitch,
                        detail.origin };
  Layer         cells = LocalNoise(smooth, spacing, region, threads.Part(0.6, 0.7));
  const Plane   within = CellsWithin(cells, spacing, region);
  InvertNoise(cells.values, within);
  const Magnified gain(cells, detail);
  const Magnified mean(LocalMean(detail, cells, within, threads.Part(0.7, 0.8)), detail);

  const int width = detail.values.width;
  input.curvature = Plane(width, detail.values.height);
  ForEachBand(threads.Part(0.8, 1), detail.values.height, [&](int top, int bottom) {
    const Plane   scratch(width, 2);
    float * const means = scratch.Row(0);
    float * const gains = scratch.Row(1);
    for (int y = top; y < bottom; ++y)
    {
      mean.Row(y, means);
      gain.Row(y, gains);
      rows::CompressContrast(detail.values.Row(y), means, gains, detail.values.Row(y), width);

      // A pixel less the mean of its four neighbours is a quarter of the negative Laplacian.
      const float * const row = smooth.values.Row(y);
      const float * around[] = { &smooth.values.Near(0, y - 1) + 1, &smooth.values.Near(0, y + 1) + 1, row, row + 2 };
      const float   quarters[] = { 0.25F, 0.25F };
      rows::Symmetric(row + 1, around, quarters, 2, means + 1, std::max(0, width - 2));
      means[0] = row[0];
      means[width - 1] = row[width - 1];
      rows::Combine(4 * ContrastUnit / CurvatureUnit, gains, 0, gains, gains, width);
      rows::CompressContrast(row, means, gains, input.curvature.Row(y), width);
    }
  });
  return input;
}

float
PixelSizeInput(Spacing spacing)
{
  return static_cast<float>(std::clamp(std::log2(spacing.x * spacing.y / 0.01) / 2, -1.3, 1.1));
}
} // namespace microcalc
