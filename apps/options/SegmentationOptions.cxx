#include "options/SegmentationOptions.h"

#include "microcalc/Table.h"

#include <algorithm>

namespace microcalc::cli
{
Options
SegmentationOptions(const std::vector<std::string> & names)
{
  const SegmentationSettings usual;
  Options                    options{
    { "method", "adaptive|paper", "by local noise, or by the paper's percentiles", NameOf(usual.method) },
    { "weight", "W", "wavelet details are multiplied by 1 + W", FormatNumber(usual.weight), { 0, 10, 0.1 } },
    { "levels", "N", "levels of the wavelet transform", FormatNumber(usual.levels), { 1, 8, 1 } },
    { "tile", "PIXELS", "side of the tiles of the paper's background", FormatNumber(usual.tile), { 2, 500, 1 } },
    { "rule", "block|sliding", "squares on a grid, or anywhere (default: block for the paper's method, else sliding)" },
    { "block-mm", "MM", "side of the cluster rule's square", FormatNumber(usual.blockMm), { 1, 50, 0.5 } },
    { "block-pixels", "N", "that side in pixels, in place of --block-mm", "", { 0, 1000, 1 } },
    { "min-objects", "N", "calcifications that a square must hold", FormatNumber(usual.minObjects), { 1, 50, 1 } },
  };
  const auto unwanted = [&](const Option & option) {
    return !names.empty() && std::ranges::find(names, option.name) == names.end();
  };
  std::erase_if(options, unwanted);
  return options;
}

SegmentationSettings
ParseSegmentation(const Arguments & arguments, SegmentationSettings defaults)
{
  SegmentationSettings & settings = defaults;
  if (arguments.Has("method"))
  {
    settings.method = MethodNamed(arguments.Text("method"));
  }
  if (arguments.Has("rule"))
  {
    settings.rule = arguments.Text("rule") == NameOf(ClusterRule::Block) ? ClusterRule::Block : ClusterRule::Sliding;
  }
  if (arguments.Has("weight"))
  {
    settings.weight = arguments.Number("weight", 0, 100);
  }
  if (arguments.Has("block-mm"))
  {
    if (arguments.Has("block-pixels"))
    {
      throw UsageError("give --block-mm or --block-pixels, not both");
    }
    settings.blockMm = arguments.Number("block-mm", 0.1, 1000);
    settings.blockPixels = 0;
  }
  const auto count = [&](const char * name, unsigned & value, unsigned most) {
    value = arguments.Has(name) ? arguments.Count(name, 1, most) : value;
  };
  count("levels", settings.levels, 16);
  count("tile", settings.tile, 1'000'000);
  count("block-pixels", settings.blockPixels, 1'000'000);
  count("min-objects", settings.minObjects, 1'000'000);
  return settings;
}
} // namespace microcalc::cli
