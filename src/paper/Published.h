#ifndef microcalc_Published_h
#define microcalc_Published_h

#include "paper/Sheet.h"

namespace microcalc
{
/** What Alam et al. print for a row of one of our sheets. Empty where they give no figure. */
Published
PublishedValues(const std::string & sheet, const Names & keys);
} // namespace microcalc

#endif
