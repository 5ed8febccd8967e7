#ifndef microcalc_PaperSheets_h
#define microcalc_PaperSheets_h

#include "paper/Sheet.h"
#include "paper/Trials.h"

namespace microcalc
{
/** The cohorts, Tables 1 to 7, Figures 9 to 11 and the tests of significance, with the published values. */
std::vector<Sheet>
PaperSheets(const std::vector<Trials> & studies);
} // namespace microcalc

#endif
