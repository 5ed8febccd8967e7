#ifndef microcalc_ItkReader_h
#define microcalc_ItkReader_h

#include "io/Decoding.h"
#include "io/Formats.h"

namespace microcalc
{
/** Reads any format but DICOM, with whatever spacing the file states. */
Mammogram
ReadWithItk(const std::filesystem::path & path, const Format & format, Polarity polarity);

/** The cause in an ITK exception, without class names, addresses and source lines. */
std::string
CauseOf(const itk::ExceptionObject & exception);
} // namespace microcalc

#endif
