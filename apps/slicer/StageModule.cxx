#include "Marking.h"
#include "Volume.h"

#include "microcalc/detail/ItkBridge.h"
#include "stages/NamedStages.h"
#include "options/ReadingOptions.h"
#include "options/SegmentationOptions.h"

namespace microcalc::slicer
{
namespace
{
/** Slices that a marking misses stay 0. */
template <typename TImage, typename TPixel>
void
RunStep(const NamedStage & stage, const cli::Arguments & arguments)
{
  const SegmentationSettings settings = cli::ParseSegmentation(arguments);
  const Image::Pointer       volume = ReadVolume(arguments.operands[0]);
  const auto                 slices = SlicesOf(*volume, arguments, stage.needsSpacing(settings), stage.binaryInput);
  const auto                 marked = MarkedPixels(*volume, arguments);
  std::vector<TPixel>        pixels(volume->GetBufferedRegion().GetNumberOfPixels());
  const std::size_t          count = pixels.size() / slices.size();
  for (std::size_t z = 0; z < slices.size(); ++z)
  {
    if (!marked || !(*marked)[z].empty())
    {
      const Image &     image = *slices[z].image;
      const StageOutput output =
        stage.run({ image, settings, marked ? MaskOf((*marked)[z], image) : nullptr, arguments.Jobs() });
      std::copy_n(std::get<typename TImage::Pointer>(output)->GetBufferPointer(), count, &pixels[z * count]);
    }
    ReportProgress((z + 1.0) / (slices.size() + 1));
  }
  WriteVolume(arguments.operands[1], pixels, *volume);
}
} // namespace

Module
StageModule(const std::string & command)
{
  const NamedStage & stage = StageNamed(command);
  Module             module{ command,
                             stage.summary,
                             VolumeParameters(stage.binaryInput),
                             cli::SegmentationOptions(stage.settings),
                             [&stage](const cli::Arguments & arguments) {
                   (stage.binaryOutput ? RunStep<Mask, std::uint16_t> : RunStep<Image, float>)(stage, arguments);
                 } };
  if (!stage.binaryInput)
  {
    module.settings.push_back(cli::PolarityOption());
  }
  if (command != "enhance")
  {
    const auto marking = MarkingParameters();
    module.parameters.insert(module.parameters.end(), marking.begin(), marking.end());
  }
  module.parameters.push_back(
    { "image",
      stage.binaryOutput ? R"(type="label" reference="volume")" : R"(type="scalar" reference="volume")",
      "output-volume",
      "Output",
      "On the input's grid.",
      "output",
      true });
  return module;
}
} // namespace microcalc::slicer
