#include "support/Text.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace microcalc
{
std::string_view
Trim(std::string_view text)
{
  constexpr std::string_view noBreak = "\xC2\xA0";
  const auto                 isSpace = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
  while (!text.empty() && (isSpace(text.front()) || text.substr(0, 2) == noBreak))
  {
    text.remove_prefix(isSpace(text.front()) ? 1 : 2);
  }
  while (!text.empty() && (isSpace(text.back()) || (text.size() > 1 && text.substr(text.size() - 2) == noBreak)))
  {
    text.remove_suffix(isSpace(text.back()) ? 1 : 2);
  }
  return text;
}

std::string
Lower(std::string text)
{
  std::transform(
    text.begin(), text.end(), text.begin(), [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; });
  return text;
}

std::string
LettersAndDigits(std::string_view text)
{
  std::string kept = Lower(std::string(Trim(text)));
  const auto  isDropped = [](unsigned char c) { return c < 0x80 && (c < '0' || c > '9') && (c < 'a' || c > 'z'); };
  std::erase_if(kept, isDropped);
  return kept;
}

bool
IsOneOf(std::string_view text, std::initializer_list<std::string_view> choices)
{
  return std::ranges::find(choices, text) != choices.end();
}

std::string_view
TakeLine(std::string_view & text)
{
  const std::size_t      end = std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }) - text.begin();
  const std::string_view line = text.substr(0, end + (text.substr(end, 2) == "\r\n" ? 2 : 1));
  text.remove_prefix(line.size());
  return line;
}

std::string
JoinWords(const std::vector<std::string> & words, std::string_view separator)
{
  std::string text;
  for (std::size_t i = 0; i < words.size(); ++i)
  {
    text.append(i == 0 ? "" : separator).append(words[i]);
  }
  return text;
}

void
AddSentence(std::string & text, std::string_view sentence)
{
  text.append(text.empty() || sentence.empty() ? "" : " ").append(sentence);
}

std::string
ListBriefly(const std::vector<std::string> & words)
{
  const std::size_t shown = std::min<std::size_t>(words.size(), 8);
  return JoinWords({ words.begin(), words.begin() + shown }) +
         (shown < words.size() ? " and " + std::to_string(words.size() - shown) + " more" : "");
}

std::string
Counted(std::size_t count, const std::string & noun)
{
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

std::string
Cite(std::string_view text)
{
  constexpr std::size_t longest = 120;
  return "'" + std::string(text.substr(0, longest)) + (text.size() > longest ? "...'" : "'");
}

std::string
EscapeHtml(std::string_view text)
{
  std::string html;
  for (const char c : text)
  {
    html += !std::string_view("<>&\"'").contains(c) ? std::string{ c } : "&#" + std::to_string(c) + ";";
  }
  return html;
}

std::string
FormatFixed(double value, int decimals)
{
  std::array<char, 400> text{};
  return { text.data(),
           std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::fixed, decimals).ptr };
}
} // namespace microcalc
