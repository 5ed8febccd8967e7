#include "Window.h"

#include "options/Program.h"
#include "options/ViewCommand.h"

#include <X11/Xlib.h>

namespace
{
using namespace microcalc;

/** VTK would abort. */
void
RequireDisplay()
{
  Display * const display = XOpenDisplay(nullptr);
  if (display == nullptr)
  {
    throw Error("there is no display to open a window on. Connect with ssh -X, or run 'microcalc analyze IMAGE -o DIR' "
                "and open the previews and report.html that it writes.");
  }
  XCloseDisplay(display);
}

int
RunView(const cli::Arguments & arguments)
{
  const ReadOptions        reading = cli::ParseReadOptions(arguments);
  AnalysisOptions          options = cli::ParseAnalysis(arguments);
  const std::optional<Roi> roi = cli::ParseRoiOption(arguments);
  RequireDisplay();
  const Mammogram     mammogram = ReadMammogram(arguments.operands[0], reading);
  viewer::ViewerState state(mammogram, std::move(options), roi);
  viewer::ShowWindow(state, "microcalc: " + mammogram.path.filename().string());
  return cli::ExitSuccess;
}
} // namespace

int
main(int argc, char ** argv)
{
  return cli::RunCommand(
    "microcalc view", cli::WithCommonOptions(cli::ViewCommand(RunView)), { argv + 1, argv + argc });
}
