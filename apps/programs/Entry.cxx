#include "batch/Workers.h"
#include "microcalc/CommandLine.h"
#include "programs/Export.h"
#include "slicer/Module.h"
#include "support/System.h"

/** Runs the Slicer module for a command, or with none, the command line. */
extern "C" MICROCALC_PROGRAMS_EXPORT int
microcalc_main(const char * slicerCommand, int argc, char ** argv)
{
  using namespace microcalc;
  const std::vector<std::string> words(argv + 1, argv + argc);
  const std::string              command = slicerCommand;
  PrepareProcess();
  if (command.empty())
  {
    ServeIfWorker(words);
    return cli::RunCommandLine(words);
  }
  return slicer::RunModule(command == "analyze" ? slicer::AnalyzeModule() : slicer::StageModule(command), words);
}
