#ifndef microcalc_Verdict_h
#define microcalc_Verdict_h

#include "scoring/Froc.h"

#include <nlohmann/json.hpp>

#include <map>

namespace microcalc
{
/** What `score` will write and print. All is worked out before the output folder is touched. */
struct Verdict
{
  nlohmann::ordered_json             summary = nlohmann::ordered_json::object();
  std::map<std::string, std::string> files;
  std::vector<std::string>           lines;
  std::vector<std::string>           caveats;
};

inline nlohmann::ordered_json
IntervalJson(const Estimate & estimate)
{
  return { { "value", estimate.value }, { "low", estimate.low }, { "high", estimate.high } };
}

void
NotePatients(std::size_t count, Verdict & verdict);

void
NoteEmptyRegions(std::size_t count, Verdict & verdict);

/** Counts the images that are judged, and adds a caveat for each kind that is not. */
void
NoteCoverage(const std::vector<SavedCase> & cases, const std::vector<JudgedImage> & images, Verdict & verdict);

/** Each adds its figures and files, or a caveat that says why there are none. */
void
JudgeFroc(const Froc & froc, double confidence, Verdict & verdict);

void
JudgeDice(const std::filesystem::path & results, const std::vector<JudgedImage> & images, Verdict & verdict);

void
JudgeRoc(const std::vector<std::pair<std::string, Outcomes>> & units, Verdict & verdict);
} // namespace microcalc

#endif
