#include "learning/Checksum.h"

#include "microcalc/Table.h"

#include <zlib.h>

#include <array>
#include <cstdio>

namespace microcalc
{
std::string
Checksum(std::string_view bytes)
{
  std::array<char, 17> text{};
  std::snprintf(
    text.data(), text.size(), "%08lx", crc32_z(0, reinterpret_cast<const Bytef *>(bytes.data()), bytes.size()));
  return text.data();
}

std::string
Checksum(const Dataset & data)
{
  std::string text;
  for (std::size_t row = 0; row < data.Size(); ++row)
  {
    for (const double value : data.rows[row])
    {
      text += FormatNumber(value) + ',';
    }
    text += std::to_string(data.classes[row]) + ',' + std::to_string(data.groups[row]) + '\n';
  }
  return Checksum(text);
}
} // namespace microcalc
