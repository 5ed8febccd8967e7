#ifndef microcalc_BuildId_h
#define microcalc_BuildId_h

#include "MicrocalcificationExport.h"

#include <string>

namespace microcalc
{
/** A digest of the source, the embedded models, and the versions of the compiler and of ITK. */
Microcalcification_EXPORT std::string
                          BuildId();
                          } // namespace microcalc

#endif
