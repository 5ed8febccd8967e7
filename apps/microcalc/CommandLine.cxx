#include "CommandLine.h"

#include "Manual.h"
#include "options/Program.h"

#include "microcalc/Analysis.h"

#include <iomanip>
#include <iostream>

namespace microcalc::cli
{
namespace
{
void
PrintOverview(std::ostream & out)
{
  out << "Usage: microcalc COMMAND [ARGUMENTS]\n\n" << ProgramSummary << ".\n" << ResearchNotice << "\n\nCommands:\n";
  for (const auto & [name, command] : Commands())
  {
    out << "  " << std::left << std::setw(21) << name << command.summary << '\n';
  }
  out << "\n'microcalc COMMAND --help' gives a command's options, and --list-features the features.\n\n"
      << "Example:\n  "
      << "microcalc analyze dicom-folder -o results\n";
}
} // namespace

int
RunCommandLine(const std::vector<std::string> & words)
{
  const std::string first = words.empty() ? "" : words[0];
  if (const auto found = Commands().find(first); found != Commands().end())
  {
    return RunCommand("microcalc " + first, found->second, { words.begin() + 1, words.end() });
  }
  if (first == "--version")
  {
    std::cout << "microcalc " MICROCALC_VERSION "\n";
    return ExitSuccess;
  }
  if (first == "--man-pages" && words.size() == 2)
  {
    WriteManPages(words[1]);
    return ExitSuccess;
  }
  if (first == "--list-features")
  {
    std::cout << FeatureReference();
    return ExitSuccess;
  }
  if (first == "--help" || first == "-h")
  {
    PrintOverview(std::cout);
    return ExitSuccess;
  }
  if (!first.empty())
  {
    std::cerr << "microcalc: there is no command '" << first << "'.\n\n";
  }
  PrintOverview(std::cerr);
  return ExitWrongCall;
}
} // namespace microcalc::cli
