#ifndef microcalc_DicomHeader_h
#define microcalc_DicomHeader_h

#include "io/DicomFile.h"

namespace microcalc
{
/** Throws NotAMammogram, saying what the file is instead. */
ImageHeader
DescribeMammogram(DicomFile & file);

/** The view without its modifiers, if the header states a known one. */
std::optional<DicomCode>
ProjectionCode(DicomFile & file);

struct StatedSpacing
{
  Spacing     spacing;
  std::string rule;
};

/** The spacing in the breast, by the first rule of docs/inputs.md that applies. */
std::optional<StatedSpacing>
SpacingOf(DicomFile & file);
} // namespace microcalc

#endif
