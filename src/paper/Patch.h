#ifndef microcalc_Patch_h
#define microcalc_Patch_h

#include "paper/Reproduction.h"

namespace microcalc
{
/** A marked finding with the tissue around it. */
struct Patch
{
  Image::Pointer image;
  RunLengthMask  region;
};

/** Throws Error. */
Patch
ReadPatch(const Case & item, const ReadOptions & options);

/** The paper's method counts in pixels, so a patch coarser than its 40 to 100 um is resampled to its 50 um. */
Patch
AtPaperScale(const Patch & patch);

SegmentationSettings
SettingsOf(Variant variant);

/** With some pixels of a patch as the marked finding. */
Analysis
AnalyzeWithin(const Patch & patch, const RunLengthMask & region, const SegmentationSettings & settings);
} // namespace microcalc

#endif
