#ifndef microcalc_Checksum_h
#define microcalc_Checksum_h

#include "learning/Dataset.h"

#include <string>
#include <string_view>

namespace microcalc
{
/** CRC-32, as eight hexadecimal digits. */
std::string
Checksum(std::string_view bytes);

/** Of the values, classes and groups, so it does not depend on how a table was saved. */
std::string
Checksum(const Dataset & data);
} // namespace microcalc

#endif
