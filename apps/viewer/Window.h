#ifndef microcalc_viewer_Window_h
#define microcalc_viewer_Window_h

#include "ViewerState.h"

namespace microcalc::viewer
{
/** Returns when the window is closed. */
void
ShowWindow(ViewerState & state, const std::string & title);
} // namespace microcalc::viewer

#endif
