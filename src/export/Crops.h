#ifndef microcalc_Crops_h
#define microcalc_Crops_h

#include "microcalc/Analysis.h"

namespace microcalc
{
/** Writes "N.nrrd" and "N-mask.nrrd" for each finding, in its place in the image. With no finding, makes no folder. */
void
WriteCrops(const std::filesystem::path & folder, const Mammogram & mammogram, const Analysis & analysis);
} // namespace microcalc

#endif
