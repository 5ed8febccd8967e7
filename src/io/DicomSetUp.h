#ifndef microcalc_DicomSetUp_h
#define microcalc_DicomSetUp_h

namespace microcalc
{
/** Loads DCMTK's dictionary and decoders, on the first call. Reading does this itself. Throws Error. */
void
SetUpDicom();
} // namespace microcalc

#endif
