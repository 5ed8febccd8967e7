#ifndef microcalc_ImageImport_h
#define microcalc_ImageImport_h

#include "microcalc/Reading.h"

namespace microcalc
{
/** For an image that is in memory already. Checks its pixels and resolves its spacing: the options' if there is one,
 * else its own if a mammogram can have it. Resolves its polarity too. Throws Error. */
Mammogram
ImportImage(const Image::Pointer & image, const ReadOptions & options);
} // namespace microcalc

#endif
