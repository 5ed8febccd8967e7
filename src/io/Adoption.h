#ifndef microcalc_Adoption_h
#define microcalc_Adoption_h

#include "microcalc/Reading.h"

namespace microcalc
{
/** For an image that is in memory already. Checks its pixels and settles its spacing: the options' if there is one,
 * else its own if a mammogram can have it. Settles its polarity too. Throws Error. */
Mammogram
AdoptImage(const Image::Pointer & image, const ReadOptions & options);
} // namespace microcalc

#endif
