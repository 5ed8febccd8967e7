#ifndef microcalc_Packing_h
#define microcalc_Packing_h

#include "results/Case.h"

#include <nlohmann/json.hpp>

/** Values on their way to and from a worker. They go as CBOR, since names and headers need not be UTF-8. */
namespace microcalc
{
template <typename T>
std::string
Pack(const T & value)
{
  std::string bytes;
  nlohmann::json::to_cbor(nlohmann::json(value), bytes);
  return bytes;
}

template <typename T>
T
Unpack(const std::string & bytes)
{
  return nlohmann::json::from_cbor(bytes).get<T>();
}

/** All but its summary. */
std::string
PackCase(const Case & item);

Case
UnpackCase(const std::string & bytes);

std::string
PackReadOptions(const ReadOptions & options);

ReadOptions
UnpackReadOptions(const std::string & bytes);
} // namespace microcalc

#endif
