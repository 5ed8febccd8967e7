#ifndef microcalc_ContactSheet_h
#define microcalc_ContactSheet_h

#include "preview/Canvas.h"
#include "scoring/Froc.h"

#include <functional>

namespace microcalc
{
/** Close-ups of the lesions that are missed at a confidence, then of the false positives that reach it, up to `most`
 * of each. The images are read from the truth's paths. `progress` gets the share that is done. */
Canvas
DrawContactSheet(const Froc & froc, double confidence, std::size_t most, const std::function<void(double)> & progress);
} // namespace microcalc

#endif
