#ifndef microcalc_StageSheets_h
#define microcalc_StageSheets_h

#include "paper/Sheet.h"
#include "paper/Reproduction.h"

namespace microcalc
{
/** Figures 3 to 8: a case of each of some cohorts, stage by stage. Throws Error. */
std::vector<Sheet>
StageSheets(const std::vector<std::pair<std::string, const Case *>> & shown, const ReadOptions & reading);
} // namespace microcalc

#endif
