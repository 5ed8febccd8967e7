#ifndef microcalc_Fingerprint_h
#define microcalc_Fingerprint_h

#include <filesystem>
#include <string>
#include <string_view>

namespace microcalc
{
/** CRC-32, as eight hexadecimal digits. */
std::string
Checksum(std::string_view bytes);

/** MD5, as 32 hexadecimal digits. */
std::string
Digest(std::string_view bytes);

/** Changes whenever a file, or the pixel file that it names, is written to or replaced. No pixels are read. */
std::string
FileStamp(const std::filesystem::path & path);

} // namespace microcalc

#endif
