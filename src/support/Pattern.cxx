#include "support/Pattern.h"

#include <regex>

namespace microcalc
{
struct Pattern::Compiled
{
  std::regex regex;
};

Pattern::Pattern(const std::string & expression)
  : m_Compiled(new Compiled{ std::regex(expression) })
{}

bool
Pattern::Matches(const std::string & text) const
{
  return std::regex_match(text, m_Compiled->regex);
}

Pattern::Groups
Pattern::Match(const std::string & text) const
{
  std::smatch found;
  std::regex_match(text, found, m_Compiled->regex);
  return { found.begin(), found.end() };
}

Pattern::Groups
Pattern::Search(const std::string & text) const
{
  std::smatch found;
  std::regex_search(text, found, m_Compiled->regex);
  return { found.begin(), found.end() };
}

std::string
Pattern::Replace(const std::string & text, const std::string & replacement) const
{
  return std::regex_replace(text, m_Compiled->regex, replacement);
}
} // namespace microcalc
