#ifndef microcalc_DicomPixels_h
#define microcalc_DicomPixels_h

#include "io/DicomFile.h"

namespace microcalc
{
/** Decodes a single grey frame. Only the image, which has no geometry yet, its display curve and its note are
 * set. With no polarity, as for a mask, the values are those that are stored. */
Mammogram
ReadDicomPixels(DicomFile & file, std::optional<Polarity> polarity);
} // namespace microcalc

#endif
