#include "Manual.h"
#include "options/Program.h"

#include "microcalc/Analysis.h"

#include <csignal>
#include <iomanip>
#include <iostream>

namespace
{
using namespace microcalc::cli;

void
PrintOverview(std::ostream & out)
{
  out << "Usage: microcalc COMMAND [ARGUMENTS]\n\n"
      << ProgramSummary << ".\n"
      << microcalc::ResearchNotice << "\n\nCommands:\n";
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
main(int argc, char ** argv)
{
  // A limit on file size should be an error like a full disk, not the end of the process.
  std::signal(SIGXFSZ, SIG_IGN);
  const std::string first = argc > 1 ? argv[1] : "";
  if (const auto found = Commands().find(first); found != Commands().end())
  {
    return RunCommand("microcalc " + first, found->second, { argv + 2, argv + argc });
  }
  if (first == "--version")
  {
    std::cout << "microcalc " MICROCALC_VERSION "\n";
    return ExitSuccess;
  }
  if (first == "--man-pages" && argc == 3)
  {
    WriteManPages(argv[2]);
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
