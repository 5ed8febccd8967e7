#include "segmentation/ScaleSpace.h"

#include "microcalc/detail/Bands.h"
#include "kernels/Convolution.h"
#include "kernels/Statistics.h"
#include "microcalc/detail/MaskAlgebra.h"

#include <cmath>
#include <numeric>

namespace microcalc
{
namespace
{
constexpr double FinestPitchMm = 0.1;
constexpr double DetailBlurMm = 0.06;
constexpr double NoiseCellMm = 1.2;
constexpr double NoiseBlurMm = 2.4;
/** A cell may count as this much rougher than its surroundings, and no more. */
constexpr float NoiseClip = 1.5F;
/** Beside a strong edge, ripples below this share of it are taken for its ringing, however quiet the tissue. */
constexpr float RingingShare = 0.1F;

/** Resamples a grid whose first sample lies at `origin`. The blur is in millimetres. */
Layer
Regridded(Pixels image, Spacing spacing, Point origin, double pitch, double blur, const Threads & threads)
{
  Layer      layer{ {}, pitch, origin };
  const auto axis = [&](int inputs, double inputPitch, double & start) {
    const int    outputs = std::max(1, static_cast<int>(std::lround(inputs * inputPitch / pitch)));
    const double first = ((inputs - 1) * inputPitch - (outputs - 1) * pitch) / 2;
    start += first;
    // Under half a pixel, a sampled Gaussian would leave more noise at some positions than at others.
    return GaussianResampling(
      inputs, outputs, first / inputPitch, pitch / inputPitch, std::max(0.55, blur / inputPitch));
  };
  const Resampling alongX = axis(image.width, spacing.x, layer.origin.x);
  const Resampling alongY = axis(image.height, spacing.y, layer.origin.y);
  layer.values = Resampled(image, alongX, alongY, threads);
  return layer;
}

/** Fills the inner columns of two rows. On the image's border nothing is measured, and they are 0. */
void
CurvatureOfRow(Pixels image, int y, float * spot, float * roughness)
{
  if (y < 1 || y >= image.height - 1 || image.width < 3)
  {
    std::fill_n(spot, image.width, 0.0F);
    std::fill_n(roughness, image.width, 0.0F);
    return;
  }
  spot[0] = spot[image.width - 1] = roughness[0] = roughness[image.width - 1] = 0;
  rows::Curvature(
    image.Row(y - 1) + 1, image.Row(y) + 1, image.Row(y + 1) + 1, spot + 1, roughness + 1, image.width - 2);
}

/** The mean size of the Laplacian in each cell of a coarse grid. */
Layer
CellRoughness(const Layer & layer, const Threads & threads)
{
  const Pixels image = layer.values;
  const int    side = static_cast<int>(std::lround(NoiseCellMm / layer.pitch));
  const int    columns = std::max(1, (image.width - 2) / side);
  const int    rows = std::max(1, (image.height - 2) / side);
  const int    left = std::max(0, (image.width - columns * side) / 2);
  const int    top = std::max(0, (image.height - rows * side) / 2);

  Layer      cells{ Plane(columns, rows),
                    side * layer.pitch,
                    layer.Position(left + 0.5 * (side - 1), top + 0.5 * (side - 1)) };
  const auto measure = [&](int first, int last) {
    Plane              scratch(image.width, 2);
    std::vector<float> sums;
    for (int row = first; row < last; ++row)
    {
      sums.assign(image.width + side, 0);
      for (int y = top + row * side; y < top + (row + 1) * side; ++y)
      {
        CurvatureOfRow(image, y, scratch.Row(0), scratch.Row(1));
        rows::Combine(1, sums.data(), 1, scratch.Row(1), sums.data(), image.width);
      }
      for (int column = 0; column < columns; ++column)
      {
        const float * cell = &sums[left + column * side];
        cells.values.Row(row)[column] = std::accumulate(cell, cell + side, 0.0F) / static_cast<float>(side * side);
      }
    }
  };
  ForEachBand(threads, rows, measure, 8);
  return cells;
}

/** Calcium has about the same contrast all over a breast. Where the tissue is quietest, its own faint lumps would
 * otherwise stand out as far, and the dense core of a cluster would pass for noise. */
void
KeepNearMedian(View<float> noise, Pixels counted)
{
  std::vector<float> sample;
  for (std::ptrdiff_t cell = 0; cell < noise.height * noise.stride; ++cell)
  {
    if (counted.data[cell] > 0)
    {
      sample.push_back(noise.data[cell]);
    }
  }
  const auto median = static_cast<float>(sample.empty() ? 0 : statistics::Quantile(sample, 0.5));
  std::for_each(noise.Row(0), noise.Row(noise.height), [median](float & value) {
    value = std::clamp(value, 0.9F * median, 2.2F * median);
  });
}

/** A local mean of the cells that a cluster cannot drag up: geometric at first, and then of clipped values. */
Layer
RobustLocalMean(Layer cells, Spacing spacing, const RunLengthMask & region)
{
  const Plane &     roughness = cells.values;
  const std::size_t size = static_cast<std::size_t>(roughness.width) * roughness.height;
  const auto blurred = [&](const Plane & plane) { return Blurred(plane, NoiseBlurMm / cells.pitch, Threads(1)); };

  const Plane counts = CellsWithin(cells, spacing, region);
  const Plane terms(roughness.width, roughness.height);
  for (std::size_t cell = 0; cell < size; ++cell)
  {
    // Saturated cells say nothing of the noise.
    counts.data[cell] = roughness.data[cell] > 0 ? counts.data[cell] : 0;
    terms.data[cell] = counts.data[cell] > 0 ? std::log(roughness.data[cell]) : 0;
  }

  const Plane weights = blurred(counts);
  const auto  measured = [&](std::size_t cell) { return weights.data[cell] > 1e-3F; };
  Plane       noise = blurred(terms);
  for (std::size_t cell = 0; cell < size; ++cell)
  {
    const float typical = measured(cell) ? std::exp(noise.data[cell] / weights.data[cell]) : 0;
    terms.data[cell] = counts.data[cell] > 0 ? std::min(roughness.data[cell], NoiseClip * typical) : 0;
  }
  noise = blurred(terms);
  for (std::size_t cell = 0; cell < size; ++cell)
  {
    noise.data[cell] = measured(cell) ? noise.data[cell] / weights.data[cell] : 0;
  }
  KeepNearMedian(noise, counts);
  const Plane unclipped = blurred(roughness);
  const float deviationPerMeanSize = std::sqrt(static_cast<float>(Pi / 2));
  for (std::size_t cell = 0; cell < size; ++cell)
  {
    noise.data[cell] =
      measured(cell) ? deviationPerMeanSize * std::max(noise.data[cell], RingingShare * unclipped.data[cell]) : 1e30F;
  }
  cells.values = std::move(noise);
  return cells;
}

/** Where a parabola through three samples peaks, from the middle one. */
double
VertexOffset(float before, float middle, float after)
{
  const float bend = 2 * middle - before - after;
  return bend > 0 ? 0.5 * (after - before) / bend : 0;
}

std::vector<Peak>
PeaksOfBand(const Layer & layer, const Layer & noise, int scale, double leastStrength, int top, int bottom)
{
  const Pixels       image = layer.values;
  Plane              spots(image.width, 3);
  std::vector<float> roughness(image.width);
  std::vector<float> least(image.width);
  std::vector<int>   columns;
  std::vector<Peak>  peaks;
  const auto         spotRow = [&](int y) { return spots.Row((y + 3) % 3); };

  CurvatureOfRow(image, top - 1, spotRow(top - 1), roughness.data());
  CurvatureOfRow(image, top, spotRow(top), roughness.data());
  const int step = static_cast<int>(noise.pitch / layer.pitch);
  for (int y = top; y < bottom; ++y)
  {
    if ((y - top) % step == 0)
    {
      // A coarse and lenient threshold, to spare most pixels the exact one.
      for (int x = 0; x < image.width; x += step)
      {
        const double lenient = 0.8 * leastStrength * noise.At(layer.Position(x + 0.5 * step, y + 0.5 * step));
        std::fill_n(&least[x], std::min(step, image.width - x), static_cast<float>(lenient));
      }
    }
    CurvatureOfRow(image, y + 1, spotRow(y + 1), roughness.data());
    const float * above = spotRow(y - 1) + 1;
    const float * row = spotRow(y) + 1;
    const float * below = spotRow(y + 1) + 1;
    columns.clear();
    rows::AppendMaxima(above, row, below, least.data() + 1, image.width - 2, columns);
    for (const int x : columns)
    {
      const Point position = layer.Position(x + 1 + VertexOffset(row[x - 1], row[x], row[x + 1]),
                                            y + VertexOffset(above[x], row[x], below[x]));
      if (const double strength = row[x] / noise.At(position); strength >= leastStrength)
      {
        peaks.push_back({ position, scale, strength });
      }
    }
  }
  return peaks;
}
} // namespace

float
Layer::At(Point mm) const
{
  const Point  index = Index(mm);
  const double x = std::clamp(index.x, 0.0, values.width - 1.0);
  const double y = std::clamp(index.y, 0.0, values.height - 1.0);
  const int    left = static_cast<int>(x);
  const int    top = static_cast<int>(y);
  const auto   along = [&](const float * row) {
    return row[left] + static_cast<float>(x - left) * (row[std::min(left + 1, values.width - 1)] - row[left]);
  };
  const float upper = along(values.Row(top));
  return upper + static_cast<float>(y - top) * (along(values.Row(std::min(top + 1, values.height - 1))) - upper);
}

Layer
Halved(const Layer & layer, double blur, const Threads & threads)
{
  return Regridded(layer.values, { layer.pitch, layer.pitch }, layer.origin, 2 * layer.pitch, blur, threads);
}

double
QuantileOf(Pixels image, const RunLengthMask & mask, double share)
{
  std::vector<float> values;
  for (const Run & run : mask)
  {
    values.insert(values.end(), image.Row(run.y) + run.begin, image.Row(run.y) + run.end);
  }
  return statistics::Quantile(std::move(values), share);
}

Layer
OnFinestGrid(Pixels image, Spacing spacing, const Threads & threads)
{
  return Regridded(image, spacing, {}, FinestPitchMm, DetailBlurMm, threads);
}

Plane
CellsWithin(const Layer & cells, Spacing spacing, const RunLengthMask & region)
{
  Plane within(cells.values.width, cells.values.height);
  std::fill(within.Row(0), within.Row(within.height), 0.0F);
  const auto column = [&](int x) {
    return std::clamp<int>(std::ceil(cells.Index({ (x - 0.5) * spacing.x, 0 }).x), 0, within.width);
  };
  for (int y = 0; y < within.height; ++y)
  {
    for (const Run & run : RunsOfRow(region, static_cast<int>(std::lround(cells.Position(0, y).y / spacing.y))))
    {
      std::fill(within.Row(y) + column(run.begin), within.Row(y) + column(run.end), 1.0F);
    }
  }
  return within;
}

Layer
LocalNoise(const Layer & smoothed, Spacing spacing, const RunLengthMask & region, const Threads & threads)
{
  return RobustLocalMean(CellRoughness(smoothed, threads), spacing, region);
}

ScaleSpace::ScaleSpace(Pixels image, Spacing spacing)
  : m_Detail(OnFinestGrid(image, spacing, Threads(1)))
{
  // In all, Gaussians of about 0.11, 0.19 and 0.37 mm.
  m_Smoothed[0] = { Blurred(m_Detail.values, FinestBlurCells, Threads(1)), m_Detail.pitch, m_Detail.origin };
  m_Smoothed[1] = Halved(m_Smoothed[0], 0.15, Threads(1));
  m_Smoothed[2] = Halved(m_Smoothed[1], 0.32, Threads(1));
  for (int scale = 0; scale < Scales; ++scale)
  {
    m_Noise[scale] = LocalNoise(m_Smoothed[scale], spacing, Filled(image.Bounds()), Threads(1));
  }
}

std::vector<Peak>
ScaleSpace::Peaks(double leastStrength, const Threads & threads) const
{
  std::vector<std::vector<Peak>> scales;
  for (int scale = 0; scale < Scales; ++scale)
  {
    const Threads part = threads.Part(1.0 * scale / Scales, (scale + 1.0) / Scales);
    scales.push_back(Concatenated(MapBands(part, m_Smoothed[scale].values.height, [&](int top, int bottom) {
      return PeaksOfBand(m_Smoothed[scale], m_Noise[scale], scale, leastStrength, top, bottom);
    })));
  }
  std::vector<Peak> peaks = Concatenated(scales);
  std::stable_sort(
    peaks.begin(), peaks.end(), [](const Peak & a, const Peak & b) { return a.position.y < b.position.y; });

  constexpr double  sameMm = 0.15;
  std::vector<bool> outdone(peaks.size());
  for (std::size_t a = 0; a < peaks.size(); ++a)
  {
    for (std::size_t b = a + 1; b < peaks.size() && peaks[b].position.y - peaks[a].position.y < sameMm; ++b)
    {
      if (std::abs(peaks[b].position.x - peaks[a].position.x) < sameMm)
      {
        outdone[peaks[a].strength < peaks[b].strength ? a : b] = true;
      }
    }
  }
  std::vector<Peak> strongest;
  for (std::size_t index = 0; index < peaks.size(); ++index)
  {
    if (!outdone[index])
    {
      strongest.push_back(peaks[index]);
    }
  }
  return strongest;
}
} // namespace microcalc
