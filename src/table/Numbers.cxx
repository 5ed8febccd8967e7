#include "table/Numbers.h"

#include "microcalc/Table.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>

namespace microcalc
{
namespace
{
std::optional<double>
ReadWithMarks(std::string_view cell, char decimal, char grouping)
{
  std::string text(cell);
  if (const std::size_t first = text.find(grouping); first != std::string::npos)
  {
    const std::size_t start = text.find_first_not_of("+-");
    const std::size_t end = std::min(text.find(decimal), text.size());
    if (first == start || first > start + 3 || text[start] == '0' || end < first || (end - first) % 4 != 0)
    {
      return {};
    }
    for (std::size_t i = first; i < end; ++i)
    {
      if ((i - first) % 4 == 0 ? text[i] != grouping : text[i] < '0' || text[i] > '9')
      {
        return {};
      }
    }
    text.erase(std::remove(text.begin(), text.begin() + end, grouping), text.begin() + end);
  }
  std::ranges::replace(text, decimal, '.');
  return ParseNumber(text);
}
} // namespace

std::optional<double>
ParseNumber(std::string_view text)
{
  if (text.size() > 1 && text[0] == '+' && text[1] != '-')
  {
    text.remove_prefix(1);
  }
#ifdef __cpp_lib_to_chars
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const bool whole = error == std::errc() && end == text.data() + text.size();
#else // Apple's library reads no floating point that way.
  const std::string copy(text);
  char *            end = nullptr;
  const double      value = std::strtod(copy.c_str(), &end);
  const bool whole = !copy.empty() && *end == '\0' && copy.find_first_not_of("0123456789+-.eE") == std::string::npos;
#endif
  if (!whole || !std::isfinite(value))
  {
    return {};
  }
  return value;
}

Readings
ReadNumber(std::string_view cell)
{
  return { ReadWithMarks(cell, '.', ','), ReadWithMarks(cell, ',', '.') };
}

bool
IsMissingValue(std::string_view cell)
{
  constexpr std::array<std::string_view, 8> spellings{ "", "?", "-", "na", "n/a", "#n/a", "nan", "null" };
  return cell.size() <= 4 && std::ranges::find(spellings, FoldName(cell)) != spellings.end();
}

std::string
FormatNumber(double value)
{
  if (!std::isfinite(value))
  {
    return {};
  }
  // Whole numbers stay whole: the shortest form of 100000 is 1e+05.
  const bool           whole = std::abs(value) < 1e15 && value == std::floor(value);
  std::array<char, 32> text{};
  char * const         end = text.data() + text.size();
  return { text.data(),
           whole ? std::to_chars(text.data(), end, static_cast<long long>(value)).ptr
                 : std::to_chars(text.data(), end, value).ptr };
}

std::string
FormatNumber(const std::optional<double> & value)
{
  return value ? FormatNumber(*value) : std::string();
}
} // namespace microcalc
