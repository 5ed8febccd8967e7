#ifndef microcalc_DicomResults_h
#define microcalc_DicomResults_h

#include "microcalc/Analysis.h"

namespace microcalc
{
/** Writes a Mammography CAD SR (DICOM PS3.16, TID 4000) on a mammogram that was read from DICOM. Throws Error. */
void
WriteCadReport(const std::filesystem::path & path, const Mammogram & mammogram, const Analysis & analysis);

/** Writes a binary DICOM Segmentation of the same, with a segment for each finding. Throws Error. */
void
WriteDicomSegmentation(const std::filesystem::path & path, const Mammogram & mammogram, const Analysis & analysis);
} // namespace microcalc

#endif
