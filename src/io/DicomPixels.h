#ifndef microcalc_DicomPixels_h
#define microcalc_DicomPixels_h

#include "io/DicomFile.h"

namespace microcalc
{
/** Decodes a single grey frame. Only the image, which has no geometry yet, and its display curve are set. */
Mammogram
ReadDicomPixels(DicomFile & file, Polarity polarity);
} // namespace microcalc

#endif
