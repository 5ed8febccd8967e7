#ifndef microcalc_ResultJson_h
#define microcalc_ResultJson_h

#include "batch/Case.h"

#include <nlohmann/json.hpp>

namespace microcalc
{
/** Rises when a field of result.json is removed or changes its meaning. */
constexpr int ResultFormatVersion = 1;

constexpr const char * ResultJsonName = "result.json";

/** As docs/outputs.md describes it. Nothing in it depends on the other cases or on a folder's name. */
nlohmann::ordered_json
ResultToJson(const Case & item, const CaseResult & result, const AnalysisOptions & options);

/** Throws nlohmann's exceptions for other JSON. The breast's shape is not kept. */
CaseResult
ResultFromJson(const nlohmann::ordered_json & json);

/** Throws Error. */
CaseResult
ReadResultJson(const std::filesystem::path & path);

/** Bytes that are not UTF-8, as a file's name may have, are replaced. */
std::string
FormatResultJson(const nlohmann::ordered_json & json);
} // namespace microcalc

#endif
