#ifndef microcalc_Reproduction_h
#define microcalc_Reproduction_h

#include "results/Case.h"
#include "batch/Workers.h"
#include "learning/Examples.h"

#include <array>

// What the steps of `reproduce` hand to each other: choose cases, measure them, run trials, tabulate.
namespace microcalc
{
struct StudyOptions
{
  std::filesystem::path cache; ///< Finished work is kept here, and found again by what it depends on.
  ReadOptions           reading;
  WorkerOptions         workers;
  bool                  paperCohort = false; ///< One biopsied MLO lesion a patient.
  std::size_t           mostPatients = 0;    ///< 0 for all.
  unsigned              repeats = 10;
};

/** The ways in which the paper segments a case. */
enum Variant : std::size_t
{
  Enhanced,
  Unenhanced,
  SmallBlocks,
  VariantCount
};

/** For the paper's method and then ours: the Dice of the calcifications in the annotation, and of all in its box. */
using DiceScores = std::array<double, 4>;

struct Cohort
{
  std::string                     name;     ///< Safe in a file's name, and unique in the study.
  std::vector<Case>               cases;    ///< Every row of the manifest. Those that are Ok take part.
  std::array<Table, VariantCount> features; ///< With the next, a row for each case that takes part.
  Values                          regionAreas;
  std::vector<DiceScores>         dice; ///< Only of cases with an outline.
};

/** Who a case is from, for splitting: its patient, else its lesion, else its image. */
std::string
PatientOf(const Case & item);

/** Reads the manifests and their images' headers, and gives each row that takes no part its reason. Throws Error. */
std::vector<Cohort>
ChooseCohorts(const Names & manifests, const StudyOptions & options, const Threads::Observer & progress);

/** Fills in features, areas and Dice. A case that cannot be measured becomes Failed. */
void
MeasureCohort(Cohort & cohort, const StudyOptions & options, const Threads::Observer & progress);

/** A row for each case of a manifest, with its status. */
Table
ListCohorts(const std::vector<Cohort> & cohorts);
} // namespace microcalc

#endif
