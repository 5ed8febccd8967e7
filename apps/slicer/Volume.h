#ifndef microcalc_slicer_Volume_h
#define microcalc_slicer_Volume_h

#include "Module.h"

#include "microcalc/Mammogram.h"

namespace microcalc::slicer
{
/** The volume, the spacing and the source DICOM file. A binary volume has no source. */
std::vector<Parameter>
VolumeParameters(bool binary);

/** Reads NRRD, which is what Slicer sends. Throws Error. */
Image::Pointer
ReadVolume(const std::string & path);

/** A mammogram for each slice, with its true spacing and calcium bright. They may share the volume's pixels. */
std::vector<Mammogram>
SlicesOf(Image & volume, const cli::Arguments & arguments, bool needsSpacing, bool binary = false);

/** Throws Error if the slices are those of one breast, and not several views. */
void
RequireViews(const Image & volume);

/** Writes NRRD on the grid of another volume. Throws Error. */
template <typename TPixel>
void
WriteVolume(const std::string & path, const std::vector<TPixel> & pixels, const Image & like);
} // namespace microcalc::slicer

#endif
