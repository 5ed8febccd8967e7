#include "Command.h"

#include "microcalc/Analysis.h"

#include "itkMultiThreaderBase.h"

#include <iomanip>
#include <iostream>

namespace
{
using namespace microcalc::cli;

void
PrintOverview(std::ostream & out)
{
  out << "Usage: microcalc COMMAND [ARGUMENTS]\n\n"
      << "Finds microcalcification clusters in mammograms, and tells benign from malignant.\n"
      << microcalc::ResearchNotice << "\n\nCommands:\n";
  for (const auto & [name, command] : Commands())
  {
    out << "  " << std::left << std::setw(21) << name << command.summary << '\n';
  }
  out << "\n'microcalc COMMAND --help' gives a command's options.\n\n"
      << "Example:\n  "
      << "microcalc analyze dicom-folder -o results\n";
}

int
RunCommand(const Command & command, const std::vector<std::string> & words)
{
  const std::string program = "microcalc " + command.name;
  try
  {
    const Arguments arguments = Parse(command, words);
    if (arguments.Has("help"))
    {
      std::cout << Help(command);
      return ExitSuccess;
    }
    // ITK's default pool would not survive the fork of a worker, and ITK ignores the process's CPU affinity.
    itk::MultiThreaderBase::SetGlobalDefaultThreader(itk::MultiThreaderBase::ThreaderEnum::Platform);
    itk::MultiThreaderBase::SetGlobalDefaultNumberOfThreads(arguments.Jobs());
    return command.run(arguments);
  }
  catch (const UsageError & error)
  {
    std::cerr << program << ": " << error.what() << "\nSee '" << program << " --help'.\n";
    return ExitWrongCall;
  }
  catch (const itk::ExceptionObject & error)
  {
    std::cerr << program << ": " << error.GetDescription() << '\n';
  }
  catch (const std::exception & error)
  {
    std::cerr << program << ": " << error.what() << '\n';
  }
  return ExitInputFailed;
}
} // namespace

int
main(int argc, char ** argv)
{
  const std::string first = argc > 1 ? argv[1] : "";
  if (const auto found = Commands().find(first); found != Commands().end())
  {
    return RunCommand(found->second, { argv + 2, argv + argc });
  }
  if (first == "--version")
  {
    std::cout << "microcalc " MICROCALC_VERSION "\n";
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
