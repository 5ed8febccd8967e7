#ifndef microcalc_Lexicon_h
#define microcalc_Lexicon_h

#include "microcalc/Analysis.h"

namespace microcalc
{
/** Sets a finding's form and distribution from its features, in the words of BI-RADS. */
void
PutInWords(Finding & finding);
} // namespace microcalc

#endif
