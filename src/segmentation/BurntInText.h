#ifndef microcalc_BurntInText_h
#define microcalc_BurntInText_h

#include "segmentation/Cells.h"

namespace microcalc
{
struct TextLine
{
  Box    box; ///< In pixels, with a margin.
  double contrast = 0;
};

/** Lines of bright or dark text, along the rows or the columns. Only cells whose pixels range more widely than
 * `leastContrast` are looked at. */
std::vector<TextLine>
FindText(Pixels image, const Cells & cells, double leastContrast);
} // namespace microcalc

#endif
