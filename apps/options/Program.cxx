#include "options/Program.h"

#include "microcalc/Buffer.h"

#include "itkMultiThreaderBase.h"

#include <iostream>

namespace microcalc::cli
{
int
RunCommand(const std::string & program, const Command & command, const std::vector<std::string> & words)
{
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
    ReuseFreedMemory();
    return command.run(arguments);
  }
  catch (const UsageError & error)
  {
    std::cerr << program << ": " << error.what()
              << (command.example.empty() ? "\n" : "\nSee '" + program + " --help'.\n");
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
} // namespace microcalc::cli
