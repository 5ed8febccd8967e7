#include "stages/NamedStages.h"

#include "io/Candidates.h"
#include "itkBicubicBackgroundSubtractionImageFilter.h"
#include "itkCalciumProbabilityImageFilter.h"
#include "itkMetaDataObject.h"
#include "itkMicrocalcificationSegmentationImageFilter.h"
#include "microcalc/Error.h"

namespace microcalc
{
namespace
{
template <typename TOutput>
typename TOutput::Pointer
Filtered(itk::MammogramImageFilter<Image, TOutput> & filter, const StageInput & input, bool onPatch)
{
  filter.SetInput(&input.image);
  filter.SetMaskImage(input.roi);
  if (input.roi && onPatch)
  {
    filter.SetMaskImage(MaskOf(Filled(BoundingBox(RunsOf(*input.roi))), input.image));
  }
  filter.SetNumberOfWorkUnits(input.threads);
  filter.Update();
  return filter.GetOutput();
}

using CalcificationMap = itk::CalcificationLabelMap<Image::ImageDimension>;

/** A binary image, with the probabilities in its metadata. */
Mask::Pointer
WithProbabilities(const CalcificationMap * map)
{
  const auto calcifications = CalcificationsOf(*map, { map->GetSpacing()[0], map->GetSpacing()[1] });
  const auto mask = Mask::New();
  mask->CopyInformation(map);
  mask->SetRegions(map->GetLargestPossibleRegion());
  FillFromRuns(*mask, PixelsOf(calcifications), UINT8_MAX);
  itk::EncapsulateMetaData(mask->GetMetaDataDictionary(), CalcificationsKey, FormatCalcifications(calcifications));
  return mask;
}

StageOutput
EnhanceStage(const StageInput & input)
{
  const auto filter = itk::DWTEnhancementImageFilter<Image, Image>::New();
  filter->SetWeight(input.settings.weight);
  filter->SetLevels(input.settings.levels);
  return Filtered(*filter, input, false);
}

StageOutput
BackgroundStage(const StageInput & input)
{
  const auto filter = itk::BicubicBackgroundSubtractionImageFilter<Image, Image>::New();
  filter->SetTileSize(input.settings.tile);
  return Filtered(*filter, input, true);
}

StageOutput
ProbabilityStage(const StageInput & input)
{
  return Filtered(*itk::CalciumProbabilityImageFilter<Image, Image>::New(), input, false);
}

StageOutput
CandidatesStage(const StageInput & input)
{
  if (input.settings.Detector().searches)
  {
    return WithProbabilities(
      Filtered(*itk::AdaptiveCandidateImageFilter<Image, CalcificationMap>::New(), input, false));
  }
  const auto filter = itk::PercentileCandidateImageFilter<Image, Mask>::New();
  filter->SetTileSize(input.settings.tile);
  return Filtered(*filter, input, true);
}

StageOutput
ClusterRuleStage(const StageInput & input)
{
  const auto filter = itk::ClusterBlockImageFilter<Image, Mask>::New();
  filter->SetSettings(input.settings);
  Mask::Pointer kept = Filtered(*filter, input, !input.settings.Detector().searches);
  kept->SetMetaDataDictionary(input.image.GetMetaDataDictionary());
  return kept;
}

template <typename TOutput>
typename TOutput::Pointer
Segmented(const StageInput & input)
{
  const auto filter = itk::MicrocalcificationSegmentationImageFilter<Image, TOutput>::New();
  filter->SetSettings(input.settings);
  return Filtered(*filter, input, !input.settings.Detector().searches);
}

StageOutput
SegmentStage(const StageInput & input)
{
  return input.settings.Detector().searches ? WithProbabilities(Segmented<CalcificationMap>(input))
                                            : Segmented<Mask>(input);
}

bool
Never(const SegmentationSettings &)
{
  return false;
}

bool
IsAdaptive(const SegmentationSettings & settings)
{
  return settings.Detector().searches;
}

bool
HasBlocksInMm(const SegmentationSettings & settings)
{
  return settings.blockPixels == 0;
}
} // namespace

const NamedStage &
StageNamed(std::string_view name)
{
  static const NamedStage stages[] = {
    { "enhance", "Sharpen an image by wavelet enhancement", { "weight", "levels" }, false, false, Never, EnhanceStage },
    { "subtract-background",
      "Subtract a bicubic surface through the means of tiles",
      { "tile" },
      false,
      false,
      Never,
      BackgroundStage },
    { "probability",
      "Give the probability that each pixel is calcium",
      {},
      false,
      false,
      [](const SegmentationSettings &) { return true; },
      ProbabilityStage },
    { "candidates", "Mark possible calcifications", { "method", "tile" }, false, true, IsAdaptive, CandidatesStage },
    { "filter-clusters",
      "Keep the objects of a binary image that lie in clusters",
      { "method", "rule", "block-mm", "block-pixels", "min-objects" },
      true,
      true,
      HasBlocksInMm,
      ClusterRuleStage },
    { "segment",
      "Segment clustered calcifications: the four stages together",
      { "method", "weight", "levels", "tile", "rule", "block-mm", "block-pixels", "min-objects" },
      false,
      true,
      [](const SegmentationSettings & settings) { return IsAdaptive(settings) || HasBlocksInMm(settings); },
      SegmentStage },
  };
  for (const NamedStage & stage : stages)
  {
    if (stage.name == name)
    {
      return stage;
    }
  }
  throw Error("there is no stage '" + std::string(name) + "'");
}
} // namespace microcalc
