#ifndef microcalc_Raster_h
#define microcalc_Raster_h

#include <cstdint>
#include <string>
#include <vector>

namespace microcalc
{
/** The opacities of a line of text, bottom row first. `left` and `bottom` are from its anchor, with y up. */
struct Glyphs
{
  int                       left = 0;
  int                       bottom = 0;
  int                       width = 0;
  std::vector<std::uint8_t> opacities;
};

/** What pictures need from VTK. It is a library of its own, and is loaded with the first picture, because loading VTK
 * takes longer than analyzing a crop. Pixels are RGB, bottom row first. */
struct Raster
{
  /** The alignment is 0 for left, 1 for centred and 2 for right. Only one thread at a time may call this. */
  Glyphs (*glyphs)(const std::string & text, int size, int alignment, double degrees);
  std::string (*png)(const std::uint8_t * pixels, int width, int height);
  std::string (*jpeg)(const std::uint8_t * pixels, int width, int height, int quality);
  std::string (*base64)(const std::string & bytes);
};
} // namespace microcalc

/** The library's one symbol. */
extern "C" __attribute__((visibility("default"))) const microcalc::Raster microcalcRaster;

#endif
