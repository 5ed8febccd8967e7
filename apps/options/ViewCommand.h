#ifndef microcalc_ViewCommand_h
#define microcalc_ViewCommand_h

#include "options/AnalysisArguments.h"
#include "options/ReadingOptions.h"

namespace microcalc::cli
{
constexpr const char * ViewerKeys =
  "Drag: window and level   Shift+drag: pan   Wheel: zoom   Right drag: mark and score an ROI\n"
  "N, P: findings   Left, Right: stages   O: overlay   C: clear the ROI   R: reset   Q: quit";

/** The window is a program of its own, so that no other command loads OpenGL. Both take this command. */
inline Command
ViewCommand(int (*run)(const Arguments &))
{
  return { "view",
           "IMAGE",
           "Look at an image, its findings and each stage in a window",
           std::string("What is shown is also printed, with each marked ROI as --roi takes it.\n") + ViewerKeys,
           "microcalc view LCC.dcm",
           Join({ { { "roi", "ROI", "start with this marked: whole, box:X,Y,W,H, circle:X,Y,R or a mask file" } },
                  ReadingOptions(),
                  AnalysisArguments() }),
           run };
}
} // namespace microcalc::cli

#endif
