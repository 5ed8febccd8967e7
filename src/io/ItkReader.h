#ifndef microcalc_ItkReader_h
#define microcalc_ItkReader_h

#include "io/Decoding.h"
#include "io/Formats.h"

namespace microcalc
{
/** Reads any format but DICOM, with whatever spacing the file states. A TIFF's header may say that it is inverted. */
Mammogram
ReadWithItk(const std::filesystem::path & path, const Format & format, bool followHeader);

struct Components
{
  Mammogram                   first;
  std::vector<Image::Pointer> images;
  bool                        areColours = false; ///< Grey or RGB, perhaps with alpha. Otherwise they are layers.
};

/** The stored values of a file that may have several slices, and several values a pixel. */
Components
ReadComponentsWithItk(const std::filesystem::path & path, const Format & format);

/** The cause in an ITK exception, without class names, addresses and source lines. */
std::string
CauseOf(const itk::ExceptionObject & exception);
} // namespace microcalc

#endif
