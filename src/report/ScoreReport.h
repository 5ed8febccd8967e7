#ifndef microcalc_ScoreReport_h
#define microcalc_ScoreReport_h

#include "scoring/Diagnosis.h"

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

/** What one run's figures come from. The FROC refers to the images, and those to the cases. */
struct ScoredRun
{
  std::vector<SavedCase>                           cases;
  std::vector<ImageWithTruth>                      images;
  std::optional<Froc>                              froc;
  std::vector<std::pair<std::string, ScoredUnits>> units; ///< By "finding" and by "breast".
};

/** The numbers of false positives per image at which sensitivity is given. */
inline const Values FrocRates{ 0.05, 0.1, 0.2, 0.5, 1, 2 };

inline bool
HasBothClasses(const ScoredUnits & units)
{
  return std::adjacent_find(units.begin(), units.end(), [](auto & a, auto & b) {
           return a.isMalignant != b.isMalignant;
         }) != units.end();
}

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
ReportRoc(const ScoredRun & run, ScoreReport & report);

void
ReportSubgroups(const ScoredRun & run, const std::string & column, double confidence, ScoreReport & report);

/** The runs have the same images and number their patients alike. */
void
ReportComparison(const ScoredRun & run, const ScoredRun & other, ScoreReport & report);
} // namespace microcalc

#endif
