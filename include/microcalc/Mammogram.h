#ifndef microcalc_Mammogram_h
#define microcalc_Mammogram_h

#include "itkImage.h"

#include <cstdint>
#include <filesystem>
#include <string>

namespace microcalc
{
/** Images are one slice of a volume, which keeps the origin and direction of 2D and 3D files alike. */
using Image = itk::Image<float, 3>;
using Mask = itk::Image<std::uint8_t, 3>;

/** An image with calcium bright and its true spacing. Its region starts at index 0. */
struct Mammogram
{
  Image::Pointer        image;
  unsigned              fileDimension = 2; ///< 2 or 3. Images derived from it are written with as many.
  std::string           spacingRule;       ///< Where the spacing came from. Empty if it is not known.
  std::string           side;              ///< "L", "R" or empty.
  std::string           view;              ///< Such as "CC" or "MLO", or empty.
  std::filesystem::path path;              ///< The file that it was read from, if any.
};
} // namespace microcalc

#endif
