#include "paper/Cache.h"

#include "kernels/BuildId.h"
#include "microcalc/Table.h"
#include "support/Files.h"
#include "support/Fingerprint.h"

#include <nlohmann/json.hpp>

namespace microcalc
{
std::string
PackRows(const std::vector<Values> & rows)
{
  std::string bytes;
  nlohmann::json::to_cbor(rows, bytes);
  return bytes;
}

std::vector<Values>
UnpackRows(const std::string & bytes)
{
  return nlohmann::json::from_cbor(bytes).get<std::vector<Values>>();
}

std::string
Remembered(const std::filesystem::path & folder, std::string key, const std::function<std::string()> & compute)
{
  key = BuildId() + '\n' + key + '\n';
  const std::filesystem::path path = folder / Checksum(key);
  if (std::filesystem::exists(path))
  {
    const std::string entry = ReadBytes(path, MaxTableBytes);
    std::string       result = entry.substr(std::min(entry.size(), key.size() + Checksum("").size()));
    if (entry.starts_with(key + Checksum(result)))
    {
      return result;
    }
  }
  std::string result = compute();
  WriteFileAtomically(path, key + Checksum(result) + result);
  return result;
}
} // namespace microcalc
