#ifndef microcalc_InMemory_h
#define microcalc_InMemory_h

#include "batch/ResultTables.h"

/** For the interfaces that hold their pixels already, and have no batch. */
namespace microcalc
{
/** Checks the pixels and settles the spacing: the options' if there is one, else the image's own if a mammogram can
 * have it. Throws Error. */
Mammogram
AdoptImage(const Image::Pointer & image, const ReadOptions & options);

/** Analyzed images of one study, each a case with its whole result. */
struct HeldRun
{
  std::vector<Case>       cases;
  std::vector<CaseResult> results;

  void
  Add(const std::string & name, const Mammogram & mammogram, const AnalysisOptions & options);

  /** Takes a function of batch/ResultTables.h. */
  Table
  Tabulate(void (*rows)(const FinishedRun &, const RowSink &)) const;
};

/** Such as "12 calcifications, confidence 0.98, malignancy 0.40; likely round, grouped". */
std::string
DescribeScores(const Finding & finding);
} // namespace microcalc

#endif
