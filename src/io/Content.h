#ifndef microcalc_Content_h
#define microcalc_Content_h

#include "microcalc/Mammogram.h"

namespace microcalc
{
/** Makes calcium bright in an image whose header, if any, has been applied, and says so in its note. With `Auto`, only
 * if flat bright air borders the outline of a breast. The image is replaced, and its pixels are not written to. */
void
ResolvePolarity(Mammogram & mammogram, Polarity polarity);

/** Throws NotAMammogram, without the file's name, if the image is blank, or a mask or a drawing of a few greys. */
void
RequireContinuousTone(const Image & image);
} // namespace microcalc

#endif
