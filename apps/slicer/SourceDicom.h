#ifndef microcalc_slicer_SourceDicom_h
#define microcalc_slicer_SourceDicom_h

#include "microcalc/Reading.h"

namespace microcalc::slicer
{
/** Replaces each slice that shows the source file, or another view of its study in the same folder, by that file as
 * our reader gives it. Returns the source's spacing, for the other slices. Throws Error if they need more than that. */
std::optional<Spacing>
TakeFromSource(const std::filesystem::path & source, const ReadOptions & options, std::vector<Mammogram> & slices);
} // namespace microcalc::slicer

#endif
