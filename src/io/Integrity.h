#ifndef microcalc_Integrity_h
#define microcalc_Integrity_h

#include "io/Formats.h"

namespace microcalc
{
/** ITK reads a MetaImage, NIfTI or BMP file that ends early as if it were whole. The header must be read. */
bool
IsCutShort(const itk::ImageIOBase & io, const Format & format);

/** ITK aborts the process on such a PNG or NRRD file. */
bool
HeaderIsDamaged(const std::filesystem::path & path, const Format & format);
} // namespace microcalc

#endif
