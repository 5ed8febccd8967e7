#ifndef microcalc_Text_h
#define microcalc_Text_h

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace microcalc
{
/** Without white space, no-break spaces included, at either end. */
std::string_view
Trim(std::string_view text);

/** Changes ASCII letters only, whatever the locale. */
std::string
Lower(std::string text);

/** In lower case, without spaces and ASCII punctuation, so that "Patient ID" and "patient_id" are equal. */
std::string
LettersAndDigits(std::string_view text);

bool
IsOneOf(std::string_view text, std::initializer_list<std::string_view> choices);

/** Takes the next line off the text, with its ending: LF, CRLF or CR. */
std::string_view
TakeLine(std::string_view & text);

std::string
JoinWords(const std::vector<std::string> & words, std::string_view separator = ", ");

/** Appends a sentence, after a space if there is text before it. */
void
AddSentence(std::string & text, std::string_view sentence);

/** The first few words and how many more there are, for a message. */
std::string
ListBriefly(const std::vector<std::string> & words);

/** "1 image", "2 images". */
std::string
Counted(std::size_t count, const std::string & noun);

/** In quotes and cut short, for a message. */
std::string
Cite(std::string_view text);

/** Safe between tags, and in a quoted attribute. */
std::string
EscapeHtml(std::string_view text);

/** Rounded to so many decimals, for people to read. */
std::string
FormatFixed(double value, int decimals);
} // namespace microcalc

#endif
