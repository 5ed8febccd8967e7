#include "preview/GreyPicture.h"

#include "kernels/Convolution.h"
#include "kernels/Statistics.h"
#include "microcalc/detail/MaskAlgebra.h"
#include "microcalc/Table.h"

namespace microcalc
{
namespace
{
/** Short of both ends, so that the brightest calcium and the darkest tissue keep some detail. */
DisplayCurve
Window(double black, double white)
{
  return [=](double grey) { return (white > black ? 20 + 215 * (grey - black) / (white - black) : 128) / 255; };
}
} // namespace

GreyPicture::GreyPicture(Pixels image, Spacing spacing, const Box & part, int width, int height)
  : m_ImageBounds(image.Bounds())
  , m_HasSpacing(spacing.x < SpacingLimitMm)
  , m_PixelsPerMm(std::min(width / (part.Width() * spacing.x), height / (part.Height() * spacing.y)))
  , m_Step{ 1 / (m_PixelsPerMm * spacing.x), 1 / (m_PixelsPerMm * spacing.y) }
  , m_First{ (part.left + part.right - 1 - m_Step.x * (width - 1)) / 2,
             (part.top + part.bottom - 1 - m_Step.y * (height - 1)) / 2 }
{
  const int  left = std::clamp(static_cast<int>(m_First.x) - 2, 0, image.width - 1);
  const int  right = std::clamp(static_cast<int>(m_First.x + m_Step.x * width) + 3, left + 1, image.width);
  const auto axis = [](int inputs, int outputs, double first, double step) {
    return GaussianResampling(inputs, outputs, first, step, std::max(0.45, 0.35 * step));
  };
  m_Intensities = Resampled(image.Crop({ left, 0, right, image.height }),
                            axis(right - left, width, m_First.x - left, m_Step.x),
                            axis(image.height, height, m_First.y, m_Step.y),
                            Threads(1));
}

GreyPicture::GreyPicture(Pixels image, Spacing spacing, const Box & part)
  : m_ImageBounds(image.Bounds())
  , m_HasSpacing(spacing.x < SpacingLimitMm)
  , m_PixelsPerMm(1 / spacing.x)
  , m_Step{ 1, 1 }
  , m_First{ 1.0 * part.left, 1.0 * part.top }
  , m_Intensities(part.Width(), part.Height())
{
  for (int y = 0; y < part.Height(); ++y)
  {
    std::copy_n(image.Crop(part).Row(y), part.Width(), m_Intensities.Row(y));
  }
}

std::array<double, 4>
GreyPicture::Extent() const
{
  return { m_First.x + (1 - m_Step.x) / 2,
           m_First.y + (1 - m_Step.y) / 2,
           m_Intensities.width * m_Step.x,
           m_Intensities.height * m_Step.y };
}

Point
GreyPicture::Place(Point inImage) const
{
  return { (inImage.x - m_First.x) / m_Step.x, (inImage.y - m_First.y) / m_Step.y };
}

RunLengthMask
GreyPicture::Place(const RunLengthMask & inImage) const
{
  RunLengthMask runs;
  for (const Run & run : inImage)
  {
    const Point from = Place(Point{ run.begin - 0.5, run.y - 0.5 });
    const Point to = Place(Point{ run.end - 0.5, run.y + 0.5 });
    const auto  nearest = [](double position) { return static_cast<int>(std::lround(position)); };
    for (int y = std::max(0, nearest(from.y)); y <= std::min(m_Intensities.height - 1, nearest(to.y - 1e-6)); ++y)
    {
      runs.push_back({ y, nearest(from.x), nearest(to.x - 1e-6) + 1 });
    }
  }
  return Clipped(Normalized(std::move(runs)), m_Intensities.Bounds());
}

RunLengthMask
GreyPicture::Tissue(const RunLengthMask & visible) const
{
  return Intersection(Place(visible), Place(Filled(m_ImageBounds)));
}

std::vector<float>
GreyPicture::Sample(const RunLengthMask & pixels) const
{
  std::vector<float> sample;
  for (const Run & run : Clipped(pixels, m_Intensities.Bounds()))
  {
    for (int x = run.begin + run.y % 5; x < run.end; x += 5)
    {
      sample.push_back(m_Intensities.Row(run.y)[x]);
    }
  }
  return sample;
}

DisplayCurve
GreyPicture::Stretch(const RunLengthMask & pixels, double darkShare, double brightShare) const
{
  const std::vector<float> sample = Sample(pixels);
  return Window(statistics::Quantile(sample, darkShare), statistics::Quantile(sample, brightShare));
}

DisplayCurve
GreyPicture::StretchAround(const RunLengthMask & calcium, const RunLengthMask & pixels) const
{
  const std::vector<float> sample = Sample(pixels);
  double                   white = statistics::Quantile(sample, 0.998);
  for (const Run & run : Intersection(Clipped(Place(calcium), m_Intensities.Bounds()), pixels))
  {
    const float * row = m_Intensities.Row(run.y);
    white = std::max<double>(white, *std::max_element(row + run.begin, row + run.end));
  }
  // A rim of air at the skin would take most of the range, so black is at most three robust deviations down.
  const double median = statistics::Quantile(sample, 0.5);
  const double lowest = median - 4.5 * (median - statistics::Quantile(sample, 0.25));
  return Window(std::max(statistics::Quantile(sample, 0.005), lowest), white);
}

Canvas
GreyPicture::Draw(const RunLengthMask & visible, const DisplayCurve & curve) const
{
  Canvas canvas(m_Intensities.width, m_Intensities.height, { 0, 0, 0 });
  for (const Run & run : Clipped(visible, m_Intensities.Bounds()))
  {
    for (int x = run.begin; x < run.end; ++x)
    {
      const double level = 255 * curve(m_Intensities.Row(run.y)[x]) + 0.5;
      const auto   grey = static_cast<std::uint8_t>(level > 0 ? std::min(level, 255.0) : 0);
      canvas.At(x, run.y) = { grey, grey, grey };
    }
  }
  return canvas;
}

void
GreyPicture::Outline(Canvas & canvas, const RunLengthMask & inImage, Colour colour) const
{
  const RunLengthMask clearance = Dilated(Place(inImage), 2.5, 2.5);
  for (const Run & run : Intersection(Dilated(clearance, 1, 1), Complement(clearance, m_Intensities.Bounds())))
  {
    canvas.Fill(run.begin, run.y, run.end - run.begin, 1, colour);
  }
}

void
GreyPicture::ScaleBar(Canvas & canvas) const
{
  if (!m_HasSpacing)
  {
    return;
  }
  double mm = 0.1;
  for (const double round : { 0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0 })
  {
    mm = round * m_PixelsPerMm <= 0.25 * canvas.Width() ? round : mm;
  }
  const int length = static_cast<int>(std::lround(mm * m_PixelsPerMm));
  const int bottom = canvas.Height() - 8;
  canvas.Fill(6, bottom - 28, std::max(length, 50) + 12, 30, { 0, 0, 0 }, 0.6);
  canvas.Fill(12, bottom - 6, length, 3, { 255, 255, 255 });
  canvas.Text({ 12, bottom - 17.0 }, FormatNumber(mm) + " mm", { { 255, 255, 255 }, 13 });
}

Box
SquareAround(const Box & box, double sideMm, Spacing spacing)
{
  const int x = static_cast<int>(sideMm / spacing.x - box.Width()) / 2;
  const int y = static_cast<int>(sideMm / spacing.y - box.Height()) / 2;
  return { box.left - x, box.top - y, box.right + x, box.bottom + y };
}

double
LongerSideMm(const Box & box, Spacing spacing)
{
  return std::max(box.Width() * spacing.x, box.Height() * spacing.y);
}
} // namespace microcalc
