#ifndef microcalc_Mammogram_h
#define microcalc_Mammogram_h

#include "microcalc/RunLengthMask.h"

#include "itkImage.h"

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

namespace microcalc
{
/** Images are one slice of a volume, which keeps the origin and direction of 2D and 3D files alike. */
using Image = itk::Image<float, 3>;
using Mask = itk::Image<std::uint8_t, 3>;

/** The brightness, from 0 to 1, at which a grey level is meant to be shown. */
using DisplayCurve = std::function<double(double)>;

/** Whether calcium is bright in the stored values. */
enum class Polarity : std::uint8_t
{
  Auto, ///< As the header says, unless flat bright air borders the outline of a breast.
  Bright,
  Dark
};

/** Only plain and synthetic views and biopsy images are analyzed. */
enum class ImageKind : std::uint8_t
{
  Plain,
  Synthetic,
  Tomosynthesis,
  Contrast,
  Biopsy,
  Specimen,
  QualityControl,
  Other
};

constexpr const char *
NameOf(ImageKind kind)
{
  constexpr std::array names{ "2d",     "synthetic", "tomosynthesis",   "contrast",
                              "biopsy", "specimen",  "quality-control", "other" };
  return names[static_cast<std::size_t>(kind)];
}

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
  ImageKind             kind = ImageKind::Plain;
  std::string           note{};            ///< What a reader of its results should know, such as that it was inverted.
  bool                  isLocated = false; ///< Its file states an origin and a direction.
  /** What ITK's own reader, and so 3D Slicer, gives the file. Empty if the file states none that ITK reads. */
  std::optional<Spacing> fileSpacing{};
  bool isUpsideDown = false; ///< Its header puts the head, or the outer side of a CC view, at the bottom.
};

/** In the plane, and unchecked. */
inline Spacing
PixelSpacing(const Image & image)
{
  return { image.GetSpacing()[0], image.GetSpacing()[1] };
}
} // namespace microcalc

#endif
