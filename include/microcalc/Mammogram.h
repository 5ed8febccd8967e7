#ifndef microcalc_Mammogram_h
#define microcalc_Mammogram_h

#include "microcalc/Shape.h"

#include "itkImage.h"

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>

namespace microcalc
{
/** Images are one slice of a volume, which keeps the origin and direction of 2D and 3D files alike. */
using Image = itk::Image<float, 3>;
using Mask = itk::Image<std::uint8_t, 3>;

/** The brightness, from 0 to 1, at which a grey level is meant to be shown. */
using DisplayCurve = std::function<double(double)>;

/** An image with calcium bright and its true spacing. Its region starts at index 0. */
struct Mammogram
{
  Image::Pointer        image;
  unsigned              fileDimension = 2; ///< 2 or 3. Images derived from it are written with as many.
  std::string           spacingRule;       ///< Where the spacing came from. Empty if it is not known.
  std::string           side;              ///< "L", "R" or empty.
  std::string           view;              ///< Such as "CC" or "MLO", or empty.
  std::filesystem::path path;              ///< The file that it was read from, if any.
  DisplayCurve          display{};         ///< A DICOM header's window or VOI LUT, if it has one. For pictures only.
};

/** In the plane, and unchecked. */
inline Spacing
PixelSpacing(const Image & image)
{
  return { image.GetSpacing()[0], image.GetSpacing()[1] };
}
} // namespace microcalc

#endif
