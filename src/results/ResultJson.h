#ifndef microcalc_ResultJson_h
#define microcalc_ResultJson_h

#include "results/Case.h"

namespace microcalc
{
/** Rises when a field of result.json is removed or changes its meaning. */
constexpr int ResultFormatVersion = 2;

constexpr const char * ResultJsonName = "result.json";

/** As docs/outputs.md describes it. Nothing in it depends on the other cases or on a folder's name. */
std::string
FormatResult(const Case & item, const CaseResult & result, const AnalysisOptions & options);

/** The breast's shape is not kept. Throws Error, naming the source. */
CaseResult
ParseResult(std::string_view text, const std::string & source);
} // namespace microcalc

#endif
