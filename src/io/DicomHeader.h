#ifndef microcalc_DicomHeader_h
#define microcalc_DicomHeader_h

#include "io/DicomFile.h"

namespace microcalc
{
ImageHeader
DescribeHeader(DicomFile & file);

/** The view without its modifiers, such as "MLO". Empty unless the header states a known one. */
std::string
ProjectionOf(DicomFile & file);

/** The code for such a name. */
std::optional<DicomCode>
ProjectionCode(std::string_view name);

/** Those of CID 4015 that the header states. */
std::vector<DicomCode>
ViewModifierCodes(DicomFile & file);

struct StatedSpacing
{
  Spacing     spacing;
  std::string rule;
};

/** The spacing in the breast, by the first rule of docs/inputs.md that applies. Throws Error if that is in doubt. */
std::optional<StatedSpacing>
SpacingOf(DicomFile & file);

/** Sets the origin, the direction and the file's own spacing as ITK's reader does. */
void
TakeGeometry(DicomFile & file, Mammogram & mammogram);
} // namespace microcalc

#endif
