#ifndef microcalc_Pattern_h
#define microcalc_Pattern_h

#include <memory>
#include <string>
#include <vector>

namespace microcalc
{
/** An ECMAScript regular expression. It keeps std::regex, which is very slow to compile, in one file. */
class Pattern
{
public:
  /** What matched, and then each group. Empty where nothing did. */
  using Groups = std::vector<std::string>;

  explicit Pattern(const std::string & expression);

  /** Whether the whole text does. */
  bool
  Matches(const std::string & text) const;

  /** Of the whole text. */
  Groups
  Match(const std::string & text) const;

  Groups
  Search(const std::string & text) const;

  /** Everywhere. The replacement may name groups, as $1. */
  std::string
  Replace(const std::string & text, const std::string & replacement) const;

private:
  struct Compiled;
  std::shared_ptr<const Compiled> m_Compiled;
};
} // namespace microcalc

#endif
