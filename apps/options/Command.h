#ifndef microcalc_Command_h
#define microcalc_Command_h

#include <functional>
#include <initializer_list>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

namespace microcalc::cli
{
constexpr int ExitSuccess = 0;
constexpr int ExitInputFailed = 1;
constexpr int ExitWrongCall = 2;

/** A wrong call, as opposed to bad input. */
class UsageError : public std::runtime_error
{
public:
  using std::runtime_error::runtime_error;
};

/** The values of a number that a panel's slider offers. The command line may accept more. */
struct SliderRange
{
  double least = 0;
  double most = 0;
  double step = 0;
};

/** Parsing, help and the reference page all follow from this. */
struct Option
{
  std::string name;        ///< Without dashes. "output,o" adds a short form.
  std::string placeholder; ///< Empty for a switch. "a|b" lists the only values that are accepted.
  std::string help;
  std::string fallback{}; ///< The value when the option is not given.
  SliderRange slider{};
};

using Options = std::vector<Option>;

/** With its default. */
std::string
HelpOf(const Option & option);

/** The only values that it accepts, or none. A placeholder of lower-case words between bars lists them; "N|loo" does
 * not. */
std::vector<std::string>
ChoicesOf(const Option & option);

/** Throws UsageError for any other value. */
void
CheckChoice(const Option & option, const std::string & value);

/** Joins groups of options. */
Options
Join(std::initializer_list<Options> groups);

/** A parsed call. The getters throw UsageError for a value that is missing, malformed or out of range. */
class Arguments
{
public:
  std::vector<std::string>           operands;
  std::map<std::string, std::string> given;
  std::map<std::string, std::string> fallbacks;

  /** Whether the user gave the option. */
  bool
  Has(const std::string & name) const;

  const std::string &
  Text(const std::string & name) const;

  /** Empty if it was not given, whatever its default. */
  std::string
  TextOrEmpty(const std::string & name) const
  {
    return Has(name) ? Text(name) : "";
  }

  double
  Number(const std::string & name, double least, double most) const;

  unsigned
  Count(const std::string & name, unsigned least, unsigned most) const;

  /** A value split at its commas. */
  std::vector<std::string>
  List(const std::string & name) const;

  unsigned
  Jobs() const;

  /** Tells the user something on stderr, unless the call is --quiet. */
  void
  Note(const std::string & text) const;
};

struct Command
{
  std::string name;
  std::string operands;    ///< Such as "IN OUT", "INPUT..." for one or more, or "[IN]". Their number is checked.
  std::string summary;     ///< One line.
  std::string description; ///< Lines of up to 100 characters.
  std::string example;
  Options     options; ///< --jobs, --quiet and --help are added. --output is required where it is offered.
  std::function<int(const Arguments &)> run;
};

/** Adds a command to the program. Each command's file has one of these. */
struct Registration
{
  explicit Registration(Command command);
};

/** With --jobs, --quiet and --help, as Registration adds them. */
Command
WithCommonOptions(Command command);

/** By name. */
const std::map<std::string, Command> &
Commands();

Arguments
Parse(const Command & command, const std::vector<std::string> & words);

/** One line, such as "microcalc enhance IN OUT [OPTIONS]". */
std::string
Usage(const Command & command);

std::string
Help(const Command & command);
} // namespace microcalc::cli

#endif
