#ifndef microcalc_ScoreReport_h
#define microcalc_ScoreReport_h

#include "scoring/Froc.h"

#include <nlohmann/json.hpp>

#include <map>

namespace microcalc
{
/** What `score` will write and print. All is worked out before the output folder is touched. */
struct ScoreReport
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
NotePatients(std::size_t count, ScoreReport & report);

void
NoteEmptyRegions(std::size_t count, ScoreReport & report);

/** Counts the images that are evaluated, and adds a caveat for each kind that is not. */
void
NoteCoverage(const std::vector<SavedCase> & cases, const std::vector<ImageWithTruth> & images, ScoreReport & report);

/** Each adds its figures and files, or a caveat that says why there are none. */
void
ReportFroc(const Froc & froc, double confidence, ScoreReport & report);

void
ReportDice(const std::filesystem::path & results, const std::vector<ImageWithTruth> & images, ScoreReport & report);

void
ReportRoc(const std::vector<std::pair<std::string, Outcomes>> & units, ScoreReport & report);
} // namespace microcalc

#endif
