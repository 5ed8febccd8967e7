#ifndef microcalc_io_Text_h
#define microcalc_io_Text_h

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>

namespace microcalc::text
{
/** Changes ASCII letters only, whatever the locale. */
inline std::string
Lower(std::string text)
{
  std::transform(text.begin(), text.end(), text.begin(), [](char c) { return c >= 'A' && c <= 'Z' ? c + 32 : c; });
  return text;
}

inline bool
StartsWith(std::string_view text, std::string_view start)
{
  return text.substr(0, start.size()) == start;
}

inline bool
EndsWith(std::string_view text, std::string_view end)
{
  return text.size() >= end.size() && text.substr(text.size() - end.size()) == end;
}

inline bool
IsOneOf(std::string_view text, std::initializer_list<std::string_view> choices)
{
  return std::find(choices.begin(), choices.end(), text) != choices.end();
}

/** "1 image", "2 images". */
inline std::string
Counted(std::size_t count, const std::string & noun)
{
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}
} // namespace microcalc::text

#endif
