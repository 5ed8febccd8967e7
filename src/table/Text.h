#ifndef microcalc_Text_h
#define microcalc_Text_h

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace microcalc
{
/** Without white space, no-break spaces included, at either end. */
std::string_view
Trim(std::string_view text);

/** Takes the next line off the text, with its ending: LF, CRLF or CR. */
std::string_view
TakeLine(std::string_view & text);

std::string
JoinWords(const std::vector<std::string> & words, std::string_view separator = ", ");

/** The first few words and how many more there are, for a message. */
std::string
ListBriefly(const std::vector<std::string> & words);

/** In quotes and cut short, for a message. */
std::string
Cite(std::string_view text);

/** Safe between tags, and in a quoted attribute. */
std::string
EscapeHtml(std::string_view text);

/** Rounded to so many decimals, for people to read. */
std::string
FormatFixed(double value, int decimals);

/** A whole file or pipe. Throws Error if it cannot be read, or is larger than the limit. */
std::string
ReadBytes(const std::filesystem::path & path, std::size_t limit);
} // namespace microcalc

#endif
