#ifndef microcalc_Cache_h
#define microcalc_Cache_h

#include "learning/Dataset.h"

#include <filesystem>
#include <functional>
#include <string>

namespace microcalc
{
/** Rows of numbers as bytes, which pass between processes and into the cache without loss. */
std::string
PackRows(const std::vector<Values> & rows);

std::vector<Values>
UnpackRows(const std::string & bytes);

/** What an earlier call stored under the same key, or else what `compute` returns, which is then stored.
 * The key must say all that the result depends on. An entry that is damaged is computed again. */
std::string
Remembered(const std::filesystem::path & folder, std::string key, const std::function<std::string()> & compute);
} // namespace microcalc

#endif
