#ifndef microcalc_DicomKind_h
#define microcalc_DicomKind_h

#include "io/DicomFile.h"

namespace microcalc
{
struct Classification
{
  ImageKind   kind;
  std::string what; ///< Such as "a tomosynthesis image". Empty for the kinds that are analyzed.
};

/** By the header alone. */
Classification
ClassifyImage(DicomFile & file);
} // namespace microcalc

#endif
