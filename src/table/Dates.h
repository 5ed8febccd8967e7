#ifndef microcalc_Dates_h
#define microcalc_Dates_h

#include "microcalc/Table.h"

namespace microcalc
{
struct DateCell
{
  std::string date;  ///< YYYYMMDD, or empty.
  std::string fault; ///< Why a cell that is not empty gives no date.
};

/** The date in each row. One that can be read in two ways follows those of its column that cannot. */
std::vector<DateCell>
ReadDates(const Table & table, std::optional<std::size_t> column);
} // namespace microcalc

#endif
