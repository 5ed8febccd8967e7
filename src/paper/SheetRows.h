#ifndef microcalc_SheetRows_h
#define microcalc_SheetRows_h

#include "paper/Sheet.h"
#include "paper/Trials.h"

namespace microcalc
{
using Studies = std::vector<Trials>;

/** Adds our value for each study, and whatever the paper prints under these keys. */
void
AddSheetRow(Sheet &                                           sheet,
            const Names &                                     keys,
            const Studies &                                   studies,
            const std::function<SheetValue(const Trials &)> & of);

/** The keys, and one more. */
Names
Followed(Names keys, const std::string & last);

SheetValue
ScaledEstimate(const Estimate & estimate, double scale, int decimals);

/** With the next, a row whose last key is the measure. */
void
AddAuc(Sheet & sheet, const Names & keys, const Studies & studies, const Trial & trial, const std::string & learner);

void
AddAccuracy(Sheet &             sheet,
            const Names &       keys,
            const Studies &     studies,
            const Trial &       trial,
            const std::string & learner);
} // namespace microcalc

#endif
