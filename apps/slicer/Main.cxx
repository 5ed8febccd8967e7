#include "Module.h"

int
main(int argc, char ** argv)
{
  using namespace microcalc::slicer;
  const std::string command = MICROCALC_COMMAND;
  return RunModule(command == "analyze" ? AnalyzeModule() : StageModule(command), { argv + 1, argv + argc });
}
