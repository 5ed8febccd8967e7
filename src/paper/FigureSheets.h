#ifndef microcalc_FigureSheets_h
#define microcalc_FigureSheets_h

#include "paper/SheetRows.h"

namespace microcalc
{
/** Figure 9. */
Sheet
DiceSheet(const Studies & studies);

/** Figure 10. */
Sheet
LearnerSheet(const Studies & studies);

/** Figure 11. */
Sheet
RocSheet(const Studies & studies);
} // namespace microcalc

#endif
