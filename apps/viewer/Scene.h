#ifndef microcalc_viewer_Scene_h
#define microcalc_viewer_Scene_h

#include "ViewerState.h"

#include <vtkActor.h>
#include <vtkImageSlice.h>
#include <vtkNew.h>
#include <vtkRenderer.h>
#include <vtkSmartPointer.h>
#include <vtkTextActor.h>

namespace microcalc::viewer
{
/** Draws an exhibit. World coordinates are millimetres from the first pixel's centre, with y down. */
class Scene
{
public:
  explicit Scene(const ViewerState & state);

  vtkRenderer *
  Renderer()
  {
    return m_Renderer;
  }

  /** Takes up the exhibit's layer and findings. */
  void
  Update();

  /** Brings the chosen finding, or else the breast, into view with a window and level to suit. */
  void
  Frame();

  /** Moves the image with the pointer, between two positions in the window. */
  void
  Pan(const int * from, const int * to);

  void
  Zoom(double factor);

  /** By a drag to the right and upwards, in shares of the window. */
  void
  AdjustIntensities(double right, double up);

  void
  ToggleOverlay();

  /** The box being dragged, or the ROI. */
  void
  ShowBox(const std::optional<Box> & box);

  void
  ShowCaption(const std::string & text);

  /** The image's pixel at a position in the window. */
  Point
  PixelAt(const int * position);

private:
  /** Over the breast within what was last framed. */
  void
  FitIntensities();

  const ViewerState &                        m_State;
  Spacing                                    m_Spacing;
  Box                                        m_Framed;
  Image::ConstPointer                        m_Image;
  vtkNew<vtkRenderer>                        m_Renderer;
  vtkNew<vtkImageSlice>                      m_Intensities;
  vtkNew<vtkActor>                           m_Outlines;
  vtkNew<vtkActor>                           m_Arteries;
  vtkNew<vtkActor>                           m_Box;
  vtkNew<vtkTextActor>                       m_Caption;
  std::vector<vtkSmartPointer<vtkTextActor>> m_Numbers;
};
} // namespace microcalc::viewer

#endif
