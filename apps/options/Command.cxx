#include "options/Command.h"

#include "microcalc/Table.h"
#include "microcalc/detail/Threads.h"

#include <boost/program_options.hpp>

#include <algorithm>
#include <cmath>
#include <iostream>
#include <sstream>

namespace microcalc::cli
{
namespace
{
namespace po = boost::program_options;

std::map<std::string, Command> &
Registry()
{
  static std::map<std::string, Command> commands;
  return commands;
}

std::vector<std::string>
SplitAt(const std::string & text, char separator)
{
  std::vector<std::string> parts;
  std::istringstream       stream(text);
  for (std::string part; std::getline(stream, part, separator);)
  {
    parts.push_back(part);
  }
  return parts;
}

std::string
LongName(const Option & option)
{
  return option.name.substr(0, option.name.find(','));
}

po::options_description
DescribeOptions(const Command & command)
{
  po::options_description description("Options", 100, 60);
  for (const Option & option : command.options)
  {
    const std::string help = HelpOf(option);
    if (option.placeholder.empty())
    {
      description.add_options()(option.name.c_str(), help.c_str());
    }
    else
    {
      description.add_options()(
        option.name.c_str(), po::value<std::string>()->value_name(option.placeholder), help.c_str());
    }
  }
  return description;
}

void
CheckOperands(const Command & command, const std::vector<std::string> & operands)
{
  const std::size_t named = SplitAt(command.operands, ' ').size();
  const bool        takesMore = command.operands.contains("...");
  if (operands.size() + std::ranges::count(command.operands, '[') < named)
  {
    throw UsageError("expected " + command.operands);
  }
  if (operands.size() > named && !takesMore)
  {
    throw UsageError("unexpected argument '" + operands[named] + "'");
  }
}
} // namespace

std::string
HelpOf(const Option & option)
{
  return option.help + (option.fallback.empty() ? "" : " (default: " + option.fallback + ")");
}

std::vector<std::string>
ChoicesOf(const Option & option)
{
  const std::string & text = option.placeholder;
  const bool lists = text.contains('|') && text.find_first_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ") == std::string::npos;
  return SplitAt(lists ? text : "", '|');
}

void
CheckChoice(const Option & option, const std::string & value)
{
  const std::vector<std::string> choices = ChoicesOf(option);
  if (!choices.empty() && std::ranges::find(choices, value) == choices.end())
  {
    throw UsageError("--" + LongName(option) + " takes " + option.placeholder + ", not '" + value + "'");
  }
}

Options
Join(std::initializer_list<Options> groups)
{
  Options all;
  for (const Options & group : groups)
  {
    all.insert(all.end(), group.begin(), group.end());
  }
  return all;
}

bool
Arguments::Has(const std::string & name) const
{
  return given.contains(name);
}

const std::string &
Arguments::Text(const std::string & name) const
{
  if (!Has(name) && !fallbacks.contains(name))
  {
    throw UsageError("--" + name + " is required");
  }
  return (Has(name) ? given : fallbacks).at(name);
}

double
Arguments::Number(const std::string & name, double least, double most) const
{
  const std::string & text = Text(name);
  const auto          value = ParseNumber(text);
  if (!value || *value < least || *value > most)
  {
    throw UsageError("--" + name + " takes a number from " + FormatNumber(least) + " to " + FormatNumber(most) +
                     ", not '" + text + "'");
  }
  return *value;
}

unsigned
Arguments::Count(const std::string & name, unsigned least, unsigned most) const
{
  const double value = Number(name, least, most);
  if (value != std::floor(value))
  {
    throw UsageError("--" + name + " takes a whole number, not '" + Text(name) + "'");
  }
  return static_cast<unsigned>(value);
}

std::vector<std::string>
Arguments::List(const std::string & name) const
{
  return SplitAt(Text(name), ',');
}

unsigned
Arguments::Jobs() const
{
  return Has("jobs") ? Count("jobs", 1, 1024) : AvailableCores();
}

void
Arguments::Note(const std::string & text) const
{
  if (!Has("quiet"))
  {
    std::cerr << text << '\n';
  }
}

Command
WithCommonOptions(Command command)
{
  command.options = Join({ command.options,
                           { { "jobs,j", "N", "cores to use in all (default: those this process may use)" },
                             { "quiet,q", "", "print no progress or notes, only problems" },
                             { "help,h", "", "print this help" } } });
  return command;
}

Registration::Registration(Command command)
{
  Command & entry = Registry()[command.name];
  entry = WithCommonOptions(std::move(command));
}

const std::map<std::string, Command> &
Commands()
{
  return Registry();
}

Arguments
Parse(const Command & command, const std::vector<std::string> & words)
{
  const po::options_description description = DescribeOptions(command);
  Arguments                     arguments;
  po::variables_map             values;
  try
  {
    // An abbreviation would change its meaning when an option is added.
    const int  style = po::command_line_style::unix_style & ~po::command_line_style::allow_guessing;
    const auto parsed = po::command_line_parser(words).options(description).style(style).run();
    po::store(parsed, values);
    arguments.operands = po::collect_unrecognized(parsed.options, po::include_positional);
  }
  catch (const po::error & error)
  {
    throw UsageError(error.what());
  }

  for (const Option & option : command.options)
  {
    const std::string name = LongName(option);
    if (values.contains(name))
    {
      arguments.given[name] = option.placeholder.empty() ? "" : values[name].as<std::string>();
      CheckChoice(option, arguments.given[name]);
    }
    else if (name == "output" && !values.contains("help"))
    {
      throw UsageError("-o " + option.placeholder + " is required");
    }
    if (!option.fallback.empty())
    {
      arguments.fallbacks[name] = option.fallback;
    }
  }
  if (!arguments.Has("help"))
  {
    CheckOperands(command, arguments.operands);
  }
  return arguments;
}

std::string
Usage(const Command & command)
{
  std::ostringstream text;
  text << "microcalc " << command.name << (command.operands.empty() ? "" : " ") << command.operands;
  for (const Option & option : command.options)
  {
    text << (LongName(option) == "output" ? " -o " + option.placeholder : "");
  }
  return text.str() + " [OPTIONS]";
}

std::string
Help(const Command & command)
{
  std::ostringstream text;
  text << "Usage: " << Usage(command) << "\n\n"
       << command.summary << ".\n"
       << command.description << "\n\n"
       << DescribeOptions(command) << "\nExample:\n  " << command.example << '\n';
  return text.str();
}
} // namespace microcalc::cli
