#ifndef microcalc_SegmentationOptions_h
#define microcalc_SegmentationOptions_h

#include "options/Command.h"

#include "microcalc/SegmentationSettings.h"

namespace microcalc::cli
{
/** Those of the names, or else all: method, weight, levels, tile, rule, block-mm, block-pixels and min-objects. */
Options
SegmentationOptions(const std::vector<std::string> & names = {});

/** The defaults, changed by those options that were given. */
SegmentationSettings
ParseSegmentation(const Arguments & arguments, SegmentationSettings defaults = {});
} // namespace microcalc::cli

#endif
