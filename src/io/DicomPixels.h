#ifndef microcalc_DicomPixels_h
#define microcalc_DicomPixels_h

#include "io/DicomFile.h"

namespace microcalc
{
/** Decodes a single grey frame. The image has no geometry yet. */
Image::Pointer
ReadDicomPixels(DicomFile & file, Polarity polarity);
} // namespace microcalc

#endif
