#ifndef microcalc_NamedStages_h
#define microcalc_NamedStages_h

#include "microcalc/Mammogram.h"
#include "microcalc/SegmentationSettings.h"

#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace microcalc
{
using StageOutput = std::variant<Image::Pointer, Mask::Pointer>;

struct StageInput
{
  const Image &        image;
  SegmentationSettings settings;
  Mask::ConstPointer   roi; ///< Null: the whole image. The paper's method takes its bounding box.
  unsigned             threads = 1;
};

/** A stage of segmentation, as the command line, Slicer, Python and the viewer offer it. */
struct NamedStage
{
  std::string              name;
  std::string              summary;
  std::vector<std::string> settings; ///< The options that it heeds.
  bool                     binaryInput;
  bool                     binaryOutput; ///< If so, a Mask of 0 and 255.
  bool (*needsSpacing)(const SegmentationSettings &);
  StageOutput (*run)(const StageInput &);
};

/** enhance, subtract-background, candidates, filter-clusters or segment. */
const NamedStage &
StageNamed(std::string_view name);
} // namespace microcalc

#endif
