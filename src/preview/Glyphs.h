#ifndef microcalc_Glyphs_h
#define microcalc_Glyphs_h

#include <string>
#include <vector>

namespace microcalc
{
/** A line of text in the font that is compiled in. */
struct Glyphs
{
  /** From the line's start and the middle of its capitals, with y down. */
  struct Dot
  {
    int    x;
    int    y;
    double opacity;
  };

  int              width = 0;
  std::vector<Dot> dots;
};

/** The size is in pixels. Bytes that are not UTF-8 show as the replacement character. */
Glyphs
RenderText(const std::string & text, int size);
} // namespace microcalc

#endif
