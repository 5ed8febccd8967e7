#ifndef microcalc_ReadingOptions_h
#define microcalc_ReadingOptions_h

#include "options/Command.h"

#include "microcalc/Reading.h"
#include "microcalc/Roi.h"

namespace microcalc::cli
{
Option
PolarityOption();

/** That, --spacing and --override-spacing. */
Options
ReadingOptions();

ReadOptions
ParseReadOptions(const Arguments & arguments);

/** That of --roi, if it is given. */
std::optional<Roi>
ParseRoiOption(const Arguments & arguments);
} // namespace microcalc::cli

#endif
