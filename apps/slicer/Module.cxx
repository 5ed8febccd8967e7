#include "Module.h"

#include "options/Program.h"

#include "microcalc/Analysis.h"
#include "microcalc/Table.h"
#include "support/Text.h"

#include <iostream>

namespace microcalc::slicer
{
namespace
{
/** Slicer always passes a choice, so one with no default gets this as its way to be unset. */
constexpr const char * NoChoice = "auto";

std::string
Replaced(std::string text, char from, char to)
{
  std::ranges::replace(text, from, to);
  return text;
}

std::string
Title(const std::string & name)
{
  std::string title = Replaced(name, '-', ' ');
  title[0] = static_cast<char>(std::toupper(title[0]));
  return title;
}

std::string
Element(const std::string & name, const std::string & text)
{
  return "<" + name + ">" + EscapeHtml(text) + "</" + name + ">";
}

bool
IsReturned(const Parameter & parameter)
{
  return parameter.channel == "output" && parameter.attributes.empty();
}

std::string
ParameterXml(const Parameter & parameter, const std::string & more)
{
  const std::string name = Replaced(parameter.name, '-', '_');
  return "  <" + parameter.element + (parameter.attributes.empty() ? "" : " ") + parameter.attributes + ">" +
         Element("name", name) + (parameter.positional || IsReturned(parameter) ? "" : Element("longflag", name)) +
         Element("label", parameter.label) + Element("description", parameter.help) +
         (parameter.channel.empty() ? "" : Element("channel", parameter.channel)) + more + "</" + parameter.element +
         ">\n";
}

/** With its unit in brackets. */
std::string
LabelOf(const cli::Option & option)
{
  for (const std::string unit : { "mm", "pixels" })
  {
    if (option.name.ends_with("-" + unit))
    {
      return Title(option.name.substr(0, option.name.size() - unit.size())) + "(" + unit + ")";
    }
  }
  return Title(option.name) + (option.placeholder == "PIXELS" ? " (pixels)" : "");
}

/** Slicer always passes a number too, so one with no default gets 0 as its way to be unset. */
std::string
DefaultOf(const cli::Option & option)
{
  return option.fallback.empty() && option.slider.step > 0 ? "0" : option.fallback;
}

std::string
SettingXml(const cli::Option & option)
{
  Parameter                parameter{ "string", "", option.name, LabelOf(option), option.help };
  std::string              more = DefaultOf(option).empty() ? "" : Element("default", DefaultOf(option));
  std::vector<std::string> choices = cli::ChoicesOf(option);
  if (!choices.empty())
  {
    parameter.element = "string-enumeration";
    if (option.fallback.empty())
    {
      more = Element("default", NoChoice) + Element("element", NoChoice);
    }
    for (const std::string & choice : choices)
    {
      more += Element("element", choice);
    }
  }
  else if (option.placeholder == "FILE")
  {
    parameter.element = "file";
    parameter.channel = "input";
  }
  else if (const auto [least, most, step] = option.slider; step > 0)
  {
    parameter.element = step == 1 ? "integer" : "double";
    parameter.help += option.fallback.empty() ? "; 0 leaves it unset" : "";
    more += "<constraints>" + Element("minimum", FormatNumber(least)) + Element("maximum", FormatNumber(most)) +
            Element("step", FormatNumber(step)) + "</constraints>";
  }
  return ParameterXml(parameter, more);
}

std::string
Group(const std::string & attributes, const std::string & label, const std::string & parameters)
{
  return parameters.empty() ? ""
                            : "<parameters" + attributes + ">" + Element("label", label) +
                                Element("description", label) + "\n" + parameters + "</parameters>\n";
}

std::string
ModuleXml(const Module & module)
{
  std::string data;
  std::string results;
  std::string settings;
  int         index = 0;
  for (const Parameter & parameter : module.parameters)
  {
    (IsReturned(parameter) ? results : data) +=
      ParameterXml(parameter, parameter.positional ? Element("index", std::to_string(index++)) : "");
  }
  for (const cli::Option & option : module.settings)
  {
    settings += SettingXml(option);
  }
  return "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<executable>\n" + Element("category", "Microcalcification") +
         Element("title", "Microcalc " + Title(module.command)) +
         Element("description", module.summary + ". " + ResearchNotice) + Element("version", MICROCALC_VERSION) +
         Element("documentation-url", "") + Element("license", "Apache-2.0") +
         Element("contributor", "The Microcalcification project") + "\n" + Group("", "Inputs and outputs", data) +
         Group("", std::string("Results. ") + ResearchNotice, results) +
         Group(" advanced=\"true\"", "Settings", settings) + "</executable>\n";
}

/** Under the command line's names, and without the defaults that Slicer passes whether or not they were touched. */
cli::Arguments
AsCommandLine(const Module & module, const cli::Arguments & passed)
{
  cli::Arguments arguments;
  arguments.operands = passed.operands;
  for (const auto & [name, value] : passed.given)
  {
    arguments.given[Replaced(name, '_', '-')] = value;
  }
  for (const cli::Option & option : module.settings)
  {
    if (!arguments.Has(option.name))
    {
      continue;
    }
    const std::string & value = arguments.Text(option.name);
    if (value == NoChoice || value == option.fallback ||
        (ParseNumber(value) && ParseNumber(value) == ParseNumber(DefaultOf(option))))
    {
      arguments.given.erase(option.name);
    }
    else
    {
      cli::CheckChoice(option, value);
    }
  }
  return arguments;
}
} // namespace

int
RunModule(const Module & module, const std::vector<std::string> & words)
{
  if (words == std::vector<std::string>{ "--xml" })
  {
    std::cout << ModuleXml(module);
    return cli::ExitSuccess;
  }
  cli::Command command{ module.command, "", module.summary, "", "", {}, [&](const cli::Arguments & passed) {
                         std::cout << "<filter-start>" << Element("filter-name", Title(module.command))
                                   << Element("filter-comment", module.summary) << "</filter-start>\n";
                         ReportProgress(0);
                         module.run(AsCommandLine(module, passed));
                         ReportProgress(1);
                         return cli::ExitSuccess;
                       } };
  const auto accept = [&](const std::string & name) {
    command.options.push_back({ Replaced(name, '-', '_'), "VALUE", "" });
  };
  accept("returnparameterfile");
  for (const Parameter & parameter : module.parameters)
  {
    if (parameter.positional)
    {
      command.operands += (command.operands.empty() ? "" : " ") + parameter.name;
    }
    else if (!IsReturned(parameter))
    {
      accept(parameter.name);
    }
  }
  for (const cli::Option & option : module.settings)
  {
    accept(option.name);
  }
  return cli::RunCommand("Microcalc " + Title(module.command), command, words);
}

void
ReportProgress(double share)
{
  std::cout << Element("filter-progress", FormatFixed(share, 2)) << std::endl;
}
} // namespace microcalc::slicer
