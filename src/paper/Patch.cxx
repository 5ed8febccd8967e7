#include "paper/Patch.h"

#include "microcalc/detail/ItkBridge.h"

#include "itkBSplineInterpolateImageFunction.h"

namespace microcalc
{
namespace
{
constexpr double CoarsestPaperMm = 0.1;
constexpr double PaperPixelMm = 0.05;

template <typename TImage>
typename TImage::Pointer
NewPlane(int width, int height)
{
  auto size = TImage::SizeType::Filled(1);
  size[0] = width;
  size[1] = height;
  const auto image = TImage::New();
  image->SetRegions(size);
  image->Allocate();
  return image;
}

/** By cubic splines, and only around the region: a whole film at 50 um would take seconds. */
Patch
Resampled(const Patch & coarse, Spacing spacing)
{
  constexpr int margin = 32; // At 50 um, more than the wavelet and the texture features reach.
  const Pixels  whole = ViewOf(*coarse.image);
  const Box     box = BoundingBox(coarse.region);
  const Box     around{ std::max(0, box.left - margin),
                        std::max(0, box.top - margin),
                        std::min(whole.width, box.right + margin),
                        std::min(whole.height, box.bottom + margin) };
  const Point   step{ PaperPixelMm / spacing.x, PaperPixelMm / spacing.y };
  if (around.Width() / step.x * (around.Height() / step.y) > PixelLimit)
  {
    throw Error("its ROI is too large to resample to 50 um. Check the spacing, or mark just the finding.");
  }

  using Flat = itk::Image<float, 2>;
  const auto crop = NewPlane<Flat>(around.Width(), around.Height());
  for (int y = 0; y < around.Height(); ++y)
  {
    std::copy_n(whole.Crop(around).Row(y), around.Width(), ViewOf(*crop).Row(y));
  }
  const auto spline = itk::BSplineInterpolateImageFunction<Flat>::New();
  spline->SetInputImage(crop);

  Patch fine{ NewPlane<Image>(std::lround(around.Width() / step.x), std::lround(around.Height() / step.y)), {} };
  fine.image->SetSpacing(std::array{ PaperPixelMm, PaperPixelMm, 1.0 }.data());
  const auto pixels = ViewOf(*fine.image);
  for (int y = 0; y < pixels.height; ++y)
  {
    for (int x = 0; x < pixels.width; ++x)
    {
      itk::ContinuousIndex<double, 2> at;
      at[0] = (x + 0.5) * step.x - 0.5;
      at[1] = (y + 0.5) * step.y - 0.5;
      pixels.Row(y)[x] = static_cast<float>(spline->EvaluateAtContinuousIndex(at));
      if (Contains(coarse.region, Point{ around.left + at[0], around.top + at[1] }))
      {
        fine.region.push_back({ y, x, x + 1 });
      }
    }
  }
  fine.region = Normalized(std::move(fine.region));
  return fine;
}
} // namespace

Patch
ReadPatch(const Case & item, const ReadOptions & options)
{
  const Mammogram mammogram = item.row.Read(options);
  return { mammogram.image, RoiShape(item.roi.value_or(Roi()), mammogram) };
}

Patch
AtPaperScale(const Patch & patch)
{
  const Spacing spacing = PixelSpacing(*patch.image);
  return std::max(spacing.x, spacing.y) > CoarsestPaperMm + 1e-6 ? Resampled(patch, spacing) : patch;
}

SegmentationSettings
SettingsOf(Variant variant)
{
  SegmentationSettings settings;
  settings.method = Method::Paper;
  settings.weight = variant == Unenhanced ? 0 : settings.weight;
  settings.blockPixels = variant == SmallBlocks ? 100 : 0;
  return settings;
}

Analysis
AnalyzeWithin(const Patch & patch, const RunLengthMask & region, const SegmentationSettings & settings)
{
  AnalysisOptions options;
  options.segmentation = settings;
  options.roi = MaskOf(region, *patch.image);
  options.score = false;
  options.threads = 1;
  options.polarity = Polarity::Bright;
  return Analyze(*patch.image, options);
}
} // namespace microcalc
