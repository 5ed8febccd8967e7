#ifndef microcalc_Numbers_h
#define microcalc_Numbers_h

#include <optional>
#include <string_view>

namespace microcalc
{
/** What a cell is worth under each convention. "1,234" has two values, "0,5" has one, and "abc" none. */
struct Readings
{
  std::optional<double> withPoint; ///< Commas may group thousands.
  std::optional<double> withComma; ///< Points may group thousands.

  bool
  IsNumber() const
  {
    return withPoint || withComma;
  }
};

Readings
ReadNumber(std::string_view cell);

/** Empty, or a way in which R, pandas, Weka or a spreadsheet writes no value. */
bool
IsMissingValue(std::string_view cell);
} // namespace microcalc

#endif
