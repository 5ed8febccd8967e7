#include "table/Dates.h"

#include "support/Pattern.h"
#include "support/Text.h"
#include "table/Vocabulary.h"

#include <algorithm>
#include <array>
#include <ctime>

namespace microcalc
{
namespace
{
/** Empty if there is no such day. */
std::string
DateText(int year, int month, int day)
{
  year += year >= 100 ? 0 : (year < 70 ? 2000 : 1900);
  const bool valid = year >= 1900 && month >= 1 && month <= 12 && day >= 1 && day <= 31;
  return valid ? std::to_string(year * 10000 + month * 100 + day) : "";
}

/** From digits or an English name. 0 if it is neither. */
int
DatePart(const std::string & text)
{
  constexpr std::array<std::string_view, 12> months{ "january",   "february", "march",    "april",
                                                     "may",       "june",     "july",     "august",
                                                     "september", "october",  "november", "december" };
  const auto month = std::ranges::find_if(months, [&](auto name) { return name.starts_with(text); });
  return month != months.end() ? static_cast<int>(month - months.begin()) + 1 : std::atoi(text.c_str());
}

/** A spreadsheet shows a date as its count of days when the cell loses its format. */
std::string
SerialDate(int days)
{
  constexpr int     daysBefore1970 = 25569;
  const std::time_t seconds = std::time_t{ days - daysBefore1970 } * 86400;
  const std::tm *   parts = days > daysBefore1970 ? std::gmtime(&seconds) : nullptr;
  return parts != nullptr ? DateText(1900 + parts->tm_year, parts->tm_mon + 1, parts->tm_mday) : "";
}

/** What a cell means where days come before months, and where they come after. A time of day is ignored. */
std::pair<std::string, std::string>
DateReadings(const std::string & cell)
{
  static const std::string time = R"((?:[ t,]+\d\d?:.*|[ t]\d{6}.*)?)";
  static const Pattern     yearFirst(R"((\d{4})[-/. ]?(\d\d|\b\d\b|[a-z]{3,9})[-/. ]?(\d\d|\b\d))" + time);
  static const Pattern     yearLast(R"((\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d))" + time);
  static const Pattern     dayAndName(R"((\d\d?)(?:st|nd|rd|th)?[-/. ]*([a-z]{3,9})[-/., ]*(\d{4}|\d\d))" + time);
  static const Pattern     nameAndDay(R"(([a-z]{3,9})[-/. ]*(\d\d?)(?:st|nd|rd|th)?[-/., ]+(\d{4}|\d\d))" + time);
  static const Pattern     serial(R"(\d{5}([.,]\d+)?)");

  const std::string text = Lower(StandardId(cell.substr(0, 40)));
  Pattern::Groups   parts;
  const auto        is = [&](const Pattern & form) {
    parts = form.Match(text);
    return !parts.empty();
  };
  const auto date = [&](int year, int month, int day) {
    return DateText(DatePart(parts[year]), DatePart(parts[month]), DatePart(parts[day]));
  };
  if (is(yearLast))
  {
    // No country writes the month first with dots.
    return { date(4, 3, 1), parts[2] == "." ? date(4, 3, 1) : date(4, 1, 3) };
  }
  const std::string only = is(yearFirst)    ? date(1, 2, 3)
                           : is(dayAndName) ? date(3, 2, 1)
                           : is(nameAndDay) ? date(3, 1, 2)
                           : is(serial)     ? SerialDate(std::stoi(text))
                                            : "";
  return { only, only };
}
} // namespace

std::vector<DateCell>
ReadDates(const Table & table, std::optional<std::size_t> column)
{
  std::vector<std::pair<std::string, std::string>> readings;
  bool                                             daysFirst = false;
  bool                                             monthsFirst = false;
  for (const Table::Row & row : table.rows)
  {
    const auto & [byDay, byMonth] = readings.emplace_back(DateReadings(StatedText(row, column)));
    daysFirst |= !byDay.empty() && byMonth.empty();
    monthsFirst |= byDay.empty() && !byMonth.empty();
  }

  std::vector<DateCell> dates(readings.size());
  for (std::size_t row = 0; row < dates.size(); ++row)
  {
    const auto & [byDay, byMonth] = readings[row];
    dates[row].date = byDay == byMonth || daysFirst != monthsFirst ? (monthsFirst ? byMonth : byDay) : "";
    if (dates[row].date.empty() && !StatedText(table.rows[row], column).empty())
    {
      dates[row].fault = byDay.empty() && byMonth.empty() ? "its date is not understood."
                                                          : "its date could have the day or the month first.";
      dates[row].fault += " Write it as YYYY-MM-DD.";
    }
  }
  return dates;
}
} // namespace microcalc
