#ifndef microcalc_Sheet_h
#define microcalc_Sheet_h

#include "learning/Examples.h"

#include <array>
#include <cmath>

namespace microcalc
{
/** One of our figures. Whatever it lacks is NaN. */
struct SheetValue
{
  double value = NAN;
  int    decimals = 0;
  double deviation = NAN;
  double low = NAN;
  double high = NAN;
};

/** What the paper prints for OMI-DB, DDSM and MIAS. */
using Published = std::array<std::string, 3>;

/** A section of the page, which is a CSV too if it has rows. */
struct Sheet
{
  struct Row
  {
    Names                   keys;
    std::vector<SheetValue> ours; ///< For each cohort.
    Published               published;
  };

  std::string                                      name; ///< The stem of its files.
  std::string                                      title;
  std::string                                      note;
  Names                                            keyColumns;
  std::vector<Row>                                 rows{};
  std::vector<std::pair<std::string, std::string>> pictures{}; ///< Each file's name and PNG bytes.
};

Table
SheetTable(const Sheet & sheet, const Names & cohorts);

/** The page links to the CSVs and pictures beside it. */
std::string
SheetsPage(const std::vector<Sheet> & sheets, const Names & cohorts);
} // namespace microcalc

#endif
