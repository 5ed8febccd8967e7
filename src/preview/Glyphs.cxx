#include "preview/Glyphs.h"

#include "microcalc/Error.h"

#include <boost/nowide/utf/convert.hpp>
#include <ft2build.h>
#include FT_FREETYPE_H

#include <mutex>

namespace microcalc
{
namespace
{
FT_Face
OpenFont()
{
  static constexpr FT_Byte bytes[] = {
#include "Font.inc"
  };
  FT_Library library = nullptr;
  FT_Face    face = nullptr;
  if (FT_Init_FreeType(&library) != 0 || FT_New_Memory_Face(library, bytes, sizeof bytes, 0, &face) != 0)
  {
    throw Error("pictures cannot be drawn, since their font is damaged. Install the toolkit again.");
  }
  return face;
}
} // namespace

Glyphs
RenderText(const std::string & text, int size)
{
  static std::mutex         turn;
  const std::lock_guard     lock(turn);
  static FT_FaceRec * const face = OpenFont();
  FT_Set_Pixel_Sizes(face, 0, size);
  const int baseline = (5 * size + 7) / 14; // Capitals are five sevenths of the size.

  Glyphs glyphs;
  FT_Pos pen = 0; // In 64ths of a pixel.
  for (const char32_t letter : boost::nowide::utf::convert_string<char32_t>(text.data(), text.data() + text.size()))
  {
    FT_Vector shift{ pen % 64, 0 };
    FT_Set_Transform(face, nullptr, &shift);
    if (FT_Load_Char(face, letter, FT_LOAD_RENDER | FT_LOAD_NO_HINTING) != 0)
    {
      continue;
    }
    const FT_GlyphSlotRec & glyph = *face->glyph;
    for (int row = 0; row < static_cast<int>(glyph.bitmap.rows); ++row)
    {
      for (int column = 0; column < static_cast<int>(glyph.bitmap.width); ++column)
      {
        if (const int cover = glyph.bitmap.buffer[row * glyph.bitmap.pitch + column]; cover != 0)
        {
          glyphs.dots.push_back({ static_cast<int>(pen / 64) + glyph.bitmap_left + column,
                                  baseline - glyph.bitmap_top + row,
                                  cover / 255.0 });
        }
      }
    }
    pen += glyph.advance.x;
  }
  glyphs.width = static_cast<int>((pen + 32) / 64);
  return glyphs;
}
} // namespace microcalc
