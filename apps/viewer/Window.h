#ifndef microcalc_viewer_Window_h
#define microcalc_viewer_Window_h

#include "Exhibit.h"

namespace microcalc::viewer
{
/** Returns when the window is closed. */
void
ShowWindow(Exhibit & exhibit, const std::string & title);
} // namespace microcalc::viewer

#endif
