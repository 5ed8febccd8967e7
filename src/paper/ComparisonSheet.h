#ifndef microcalc_ComparisonSheet_h
#define microcalc_ComparisonSheet_h

#include "paper/SheetRows.h"

namespace microcalc
{
/** The paper's tests of significance, beside sounder ones. */
Sheet
ComparisonSheet(const Studies & studies);
} // namespace microcalc

#endif
