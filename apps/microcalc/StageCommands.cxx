#include "Stage.h"
#include "io/StageStamp.h"
#include "options/SegmentationOptions.h"

#include "stages/NamedStages.h"
#include "support/Text.h"
#include "itkDWTEnhancementImageFilter.h"

#include <iostream>

namespace microcalc::cli
{
namespace
{
int
RunEnhance(const Arguments & arguments)
{
  const SegmentationSettings settings = ParseSegmentation(arguments);
  const auto                 filter = itk::DWTEnhancementImageFilter<Image, Image>::New();
  const auto                 weight = [&](const char * name) {
    return arguments.Has(name) ? arguments.Number(name, 0, 100) : settings.weight;
  };
  filter->SetHorizontalWeight(weight("horizontal-weight"));
  filter->SetVerticalWeight(weight("vertical-weight"));
  filter->SetDiagonalWeight(weight("diagonal-weight"));
  filter->SetLevels(settings.levels);
  filter->SetSharpnessIncrease(arguments.Has("sharpen-by") ? arguments.Number("sharpen-by", 1e-6, 100) : 0);
  filter->SetMaximumWeight(arguments.Number("max-weight", 0, 100));
  filter->MeasureSharpnessOn();

  const Mammogram input = ReadMammogram(arguments.operands[0], PrepareStage(arguments, PixelKind::Float, false));
  filter->SetInput(input.image);
  filter->Update();
  const int status = FinishStage(arguments, input, *filter->GetOutput(), "enhancement");
  std::cout << "sharpness before: " << FormatFixed(filter->GetInputSharpness(), 4) << '\n'
            << "sharpness after: " << FormatFixed(filter->GetOutputSharpness(), 4) << '\n';
  if (arguments.Has("sharpen-by"))
  {
    std::cout << "weight: " << FormatFixed(filter->GetChosenWeight(), 4) << '\n';
  }
  return status;
}

ReadOptions
PrepareStage(const NamedStage & stage, const Arguments & arguments)
{
  return PrepareStage(arguments,
                      stage.binaryOutput ? PixelKind::Binary : PixelKind::Float,
                      stage.needsSpacing(ParseSegmentation(arguments)));
}

template <typename TOutput>
typename TOutput::Pointer
ApplyStage(const NamedStage &           stage,
           const Arguments &            arguments,
           const Mammogram &            input,
           const SegmentationSettings & settings)
{
  return std::get<typename TOutput::Pointer>(
    stage.run({ *input.image, settings, StageMask(arguments, input), arguments.Jobs() }));
}

int
RunSubtractBackground(const Arguments & arguments)
{
  const NamedStage & stage = StageNamed("subtract-background");
  const Mammogram    input = ReadMammogram(arguments.operands[0], PrepareStage(stage, arguments));
  const auto         output = ApplyStage<Image>(stage, arguments, input, ParseSegmentation(arguments));
  return FinishStage(arguments, input, *output, "background subtraction");
}

int
RunProbability(const Arguments & arguments)
{
  const NamedStage & stage = StageNamed("probability");
  const Mammogram    input = ReadMammogram(arguments.operands[0], PrepareStage(stage, arguments));
  return FinishStage(arguments, input, *ApplyStage<Image>(stage, arguments, input, {}), "probability");
}

int
RunCandidates(const Arguments & arguments)
{
  const NamedStage &         stage = StageNamed("candidates");
  const SegmentationSettings settings = ParseSegmentation(arguments);
  const Mammogram            input = ReadMammogram(arguments.operands[0], PrepareStage(stage, arguments));
  const auto                 output = ApplyStage<Mask>(stage, arguments, input, settings);
  return FinishStage(arguments, input, *output, settings.method, "candidates");
}

int
RunFilterClusters(const Arguments & arguments)
{
  const NamedStage & stage = StageNamed("filter-clusters");
  const BinaryImage  input = ReadBinaryImage(arguments.operands[0], PrepareStage(stage, arguments));

  const std::string method = ReadStageStamp(arguments.operands[0]);
  if (method.empty() && !arguments.Has("method"))
  {
    arguments.Note("Eroding by 2 x 2 first, as the paper does. For adaptive candidates, give --method adaptive.");
  }
  SegmentationSettings settings;
  settings.method = method.empty() ? Method::Paper : MethodNamed(method);
  settings = ParseSegmentation(arguments, settings);
  const auto output = ApplyStage<Mask>(stage, arguments, input.source, settings);
  return FinishStage(arguments, input.source, *output, settings.method, "cluster rule", true);
}

int
RunSegment(const Arguments & arguments)
{
  const NamedStage & stage = StageNamed("segment");
  const Mammogram    input = ReadMammogram(arguments.operands[0], PrepareStage(stage, arguments));
  const auto         output = ApplyStage<Mask>(stage, arguments, input, ParseSegmentation(arguments));
  return FinishStage(arguments, input, *output, ParseSegmentation(arguments).method, "segmentation");
}

const Registration enhanceRegistration(
  { "enhance",
    "IN OUT",
    StageNamed("enhance").summary,
    "Prints the sharpness index before and after. OUT holds floats: use .nrrd, .mha, .nii or .tif.",
    "microcalc enhance view.dcm enhanced.nrrd --weight 0.2 --preview enhanced.png",
    StageOptions(Join({ SegmentationOptions(StageNamed("enhance").settings),
                        { { "horizontal-weight", "W", "in place of --weight, for horizontal edges" },
                          { "vertical-weight", "W", "the same for vertical edges" },
                          { "diagonal-weight", "W", "the same for diagonal detail" },
                          { "sharpen-by", "AMOUNT", "choose the weight that raises the index by this much" },
                          { "max-weight", "W", "the most that --sharpen-by may choose", "0.8" } } })),
    RunEnhance });

const Registration subtractBackgroundRegistration(
  { "subtract-background",
    "IN OUT",
    StageNamed("subtract-background").summary,
    "IN is the enhanced image. OUT holds floats of both signs: use .nrrd, .mha, .nii or .tif.",
    "microcalc subtract-background enhanced.nrrd difference.nrrd",
    StageOptions(Join({ SegmentationOptions(StageNamed("subtract-background").settings), { StageRoiOption } })),
    RunSubtractBackground });

const Registration probabilityRegistration(
  { "probability",
    "IN OUT",
    StageNamed("probability").summary,
    "IN is the enhanced image. OUT holds floats from 0 to 1: use .nrrd, .mha, .nii or .tif.",
    "microcalc probability enhanced.nrrd probability.nrrd",
    StageOptions({ StageRoiOption }),
    RunProbability });

const Registration candidatesRegistration(
  { "candidates",
    "IN OUT",
    StageNamed("candidates").summary,
    "IN is the enhanced image, whose background is subtracted here. OUT is 255 on candidates and 0\nelsewhere.",
    "microcalc candidates enhanced.nrrd candidates.nrrd",
    StageOptions(Join({ SegmentationOptions(StageNamed("candidates").settings), { StageRoiOption } })),
    RunCandidates });

const Registration filterClustersRegistration(
  { "filter-clusters",
    "IN OUT",
    StageNamed("filter-clusters").summary,
    "The paper's rule first removes objects of one or two pixels and erodes by 2 x 2. Adaptive\n"
    "candidates keep their outlines: 'candidates' records its method in the file that it writes.",
    "microcalc filter-clusters candidates.nrrd clusters.nrrd --rule sliding",
    StageOptions(Join({ { { "method", "adaptive|paper", "what made IN (default: what its header says, else paper)" } },
                        SegmentationOptions({ "rule", "block-mm", "block-pixels", "min-objects" }),
                        { StageRoiOption } })),
    RunFilterClusters });

const Registration segmentRegistration(
  { "segment",
    "IN OUT",
    StageNamed("segment").summary,
    "The same as enhance, candidates and filter-clusters in turn. OUT is 255 on calcifications and 0\n"
    "elsewhere. The paper's method marks something in any tissue, so give it a crop or an --roi.",
    "microcalc segment crop.png mask.png --spacing 0.05 --method paper --preview outlines.png",
    StageOptions(Join({ SegmentationOptions(), { StageRoiOption } })),
    RunSegment });
} // namespace
} // namespace microcalc::cli
