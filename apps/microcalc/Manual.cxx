#include "Manual.h"

#include "options/Command.h"

#include "microcalc/Analysis.h"
#include "microcalc/Features.h"
#include "support/Files.h"
#include "support/Pattern.h"

#include <sstream>
#include <utility>

namespace microcalc::cli
{
namespace
{
std::string
Roff(const std::string & text)
{
  static const Pattern special(R"([\\-])");
  static const Pattern request(R"((^|\n)(?=[.']))");
  return request.Replace(special.Replace(text, "\\$&"), "$1\\&") + '\n';
}

std::string
ManPage(const std::string & name, const std::string & summary, const std::string & usage, const std::string & body)
{
  return ".TH " + name + " 1 \"\" \"microcalc " MICROCALC_VERSION "\"\n.SH NAME\n" + Roff(name + " - " + summary) +
         ".SH SYNOPSIS\n" + Roff(usage) + body +
         ".SH EXIT STATUS\n0 when all went well, 1 when an input failed, 2 for a usage error.\n.SH NOTES\n" +
         Roff(ResearchNotice);
}

std::string
CommandSections(const Command & command)
{
  std::string text = ".SH DESCRIPTION\n" + Roff(command.description) + ".SH OPTIONS\n";
  for (const Option & option : command.options)
  {
    const std::string flags = "--" + Pattern(",").Replace(option.name, ", -");
    text += ".TP\n.B " + Roff(flags + " " + option.placeholder) + Roff(HelpOf(option));
  }
  return text + ".SH EXAMPLE\n" + Roff(command.example) + ".SH SEE ALSO\n.BR microcalc (1)\n";
}
} // namespace

void
WriteManPages(const std::filesystem::path & folder)
{
  std::string commands = ".SH COMMANDS\n";
  for (const auto & [name, command] : Commands())
  {
    const std::string page = "microcalc-" + name;
    WriteFileAtomically(folder / (page + ".1"),
                        ManPage(page, command.summary, Usage(command), CommandSections(command)));
    commands += ".TP\n.B " + Roff(page + "(1)") + Roff(command.summary);
  }
  WriteFileAtomically(folder / "microcalc.1",
                      ManPage("microcalc", ProgramSummary, "microcalc COMMAND [ARGUMENTS]", commands));
}

std::string
FeatureReference()
{
  std::ostringstream text;
  std::string        group;
  for (const FeatureDescription & feature : DescribeFeatures())
  {
    if (std::exchange(group, feature.group) != feature.group)
    {
      text << "\n### " << group << "\n\n| Feature | Definition |\n|---|---|\n";
    }
    text << "| `" << feature.name << "` | " << feature.definition << (feature.inGreyLevels ? " (grey levels)" : "")
         << " |\n";
  }
  return text.str();
}
} // namespace microcalc::cli
