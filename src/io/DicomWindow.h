#ifndef microcalc_DicomWindow_h
#define microcalc_DicomWindow_h

#include "io/DicomFile.h"

namespace microcalc
{
/** The header's first VOI LUT, or else its first window, as a curve over rescaled values (DICOM PS3.3, C.11.2).
 * Empty if it has neither, or if they apply to other values. */
DisplayCurve
ReadVoiCurve(DicomFile & file);
} // namespace microcalc

#endif
