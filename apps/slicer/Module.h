#ifndef microcalc_slicer_Module_h
#define microcalc_slicer_Module_h

#include "options/Command.h"

#include <functional>

/** 3D Slicer's command-line modules. */
namespace microcalc::slicer
{
/** A widget of the module's panel. */
struct Parameter
{
  std::string element;    ///< Such as "image".
  std::string attributes; ///< As XML.
  std::string name;       ///< With dashes, as options have; Slicer is given underscores.
  std::string label;
  std::string help;
  std::string channel{}; ///< "input" or "output" for data; an output that is not data is a return parameter.
  bool        positional = false;
};

struct Module
{
  std::string                                 command;
  std::string                                 summary;
  std::vector<Parameter>                      parameters;
  cli::Options                                settings; ///< Of the command line's table.
  std::function<void(const cli::Arguments &)> run;
};

Module
AnalyzeModule();

Module
StageModule(const std::string & command);

/** Answers --xml, or runs the module on Slicer's words. Returns the exit status. */
int
RunModule(const Module & module, const std::vector<std::string> & words);

void
ReportProgress(double share);
} // namespace microcalc::slicer

#endif
