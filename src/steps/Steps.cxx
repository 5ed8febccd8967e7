#include "microcalc/Steps.h"

#include "itkBicubicBackgroundSubtractionImageFilter.h"
#include "itkMicrocalcificationSegmentationImageFilter.h"
#include "microcalc/Error.h"

namespace microcalc
{
namespace
{
template <typename TOutput>
StepOutput
Filtered(itk::MammogramImageFilter<Image, TOutput> & filter, const StepInput & input, Method method)
{
  filter.SetInput(&input.image);
  filter.SetMaskImage(input.roi);
  if (input.roi && method == Method::Paper)
  {
    filter.SetMaskImage(MaskOf(Filled(BoundingBox(ShapeOf(*input.roi))), input.image));
  }
  filter.SetNumberOfWorkUnits(input.threads);
  filter.Update();
  return typename TOutput::Pointer(filter.GetOutput());
}

StepOutput
EnhanceStep(const StepInput & input)
{
  const auto filter = itk::DWTEnhancementImageFilter<Image, Image>::New();
  filter->SetWeight(input.settings.weight);
  filter->SetLevels(input.settings.levels);
  return Filtered(*filter, input, Method::Adaptive);
}

StepOutput
BackgroundStep(const StepInput & input)
{
  const auto filter = itk::BicubicBackgroundSubtractionImageFilter<Image, Image>::New();
  filter->SetTileSize(input.settings.tile);
  return Filtered(*filter, input, Method::Paper);
}

StepOutput
CandidatesStep(const StepInput & input)
{
  if (input.settings.method == Method::Adaptive)
  {
    return Filtered(*itk::AdaptiveCandidateImageFilter<Image, Mask>::New(), input, Method::Adaptive);
  }
  const auto filter = itk::PercentileCandidateImageFilter<Image, Mask>::New();
  filter->SetTileSize(input.settings.tile);
  return Filtered(*filter, input, Method::Paper);
}

StepOutput
ClusterRuleStep(const StepInput & input)
{
  const auto filter = itk::ClusterBlockImageFilter<Image, Mask>::New();
  filter->SetSettings(input.settings);
  return Filtered(*filter, input, input.settings.method);
}

StepOutput
SegmentStep(const StepInput & input)
{
  const auto filter = itk::MicrocalcificationSegmentationImageFilter<Image, Mask>::New();
  filter->SetSettings(input.settings);
  return Filtered(*filter, input, input.settings.method);
}

bool
Never(const SegmentationSettings &)
{
  return false;
}

bool
IsAdaptive(const SegmentationSettings & settings)
{
  return settings.method == Method::Adaptive;
}

bool
HasBlocksInMm(const SegmentationSettings & settings)
{
  return settings.blockPixels == 0;
}
} // namespace

const Step &
StepNamed(std::string_view name)
{
  static const Step steps[] = {
    { "enhance", "Sharpen an image by wavelet enhancement", { "weight", "levels" }, false, false, Never, EnhanceStep },
    { "subtract-background",
      "Subtract a bicubic surface through the means of tiles",
      { "tile" },
      false,
      false,
      Never,
      BackgroundStep },
    { "candidates", "Mark possible calcifications", { "method", "tile" }, false, true, IsAdaptive, CandidatesStep },
    { "filter-clusters",
      "Keep the objects of a binary image that lie in clusters",
      { "method", "rule", "block-mm", "block-pixels", "min-objects" },
      true,
      true,
      HasBlocksInMm,
      ClusterRuleStep },
    { "segment",
      "Segment clustered calcifications: the four stages together",
      { "method", "weight", "levels", "tile", "rule", "block-mm", "block-pixels", "min-objects" },
      false,
      true,
      [](const SegmentationSettings & settings) { return IsAdaptive(settings) || HasBlocksInMm(settings); },
      SegmentStep },
  };
  for (const Step & step : steps)
  {
    if (step.name == name)
    {
      return step;
    }
  }
  throw Error("there is no stage '" + std::string(name) + "'");
}
} // namespace microcalc
