#include "Window.h"

#include "Scene.h"

#include "microcalc/Error.h"
#include "support/Text.h"

#include <vtkInteractorStyle.h>
#include <vtkObjectFactory.h>
#include <vtkRenderWindow.h>
#include <vtkRenderWindowInteractor.h>

#include <cmath>
#include <iostream>

namespace microcalc::viewer
{
namespace
{
/** The mouse and the keys. VTK's own style for images would double what a package must build of VTK. */
class Controls : public vtkInteractorStyle
{
public:
  static Controls *
  New();
  vtkTypeMacro(Controls, vtkInteractorStyle);

  ViewerState * state = nullptr;
  Scene *       scene = nullptr;

  void
  Refresh(const std::string & problem = {})
  {
    const std::string caption = state->Caption() + (problem.empty() ? "" : "\nNot changed: " + problem);
    scene->ShowCaption(caption);
    Interactor->Render();
    std::cout << caption << '\n' << std::endl;
  }

  void
  OnLeftButtonDown() override
  {
    State = Interactor->GetShiftKey() != 0 ? VTKIS_PAN : WindowAndLevel;
  }

  void
  OnLeftButtonUp() override
  {
    State = VTKIS_NONE;
  }

  void
  OnMiddleButtonDown() override
  {
    State = VTKIS_PAN;
  }

  void
  OnMiddleButtonUp() override
  {
    State = VTKIS_NONE;
  }

  void
  OnMouseWheelForward() override
  {
    scene->Zoom(ZoomStep);
    Interactor->Render();
  }

  void
  OnMouseWheelBackward() override
  {
    scene->Zoom(1 / ZoomStep);
    Interactor->Render();
  }

  void
  OnRightButtonDown() override
  {
    m_DragStart = scene->PixelAt(Interactor->GetEventPosition());
  }

  void
  OnMouseMove() override
  {
    const int * from = Interactor->GetLastEventPosition();
    const int * to = Interactor->GetEventPosition();
    if (m_DragStart)
    {
      scene->ShowBox(Dragged());
    }
    else if (State == VTKIS_PAN)
    {
      scene->Pan(from, to);
    }
    else if (State == WindowAndLevel)
    {
      const int * size = Interactor->GetSize();
      scene->AdjustIntensities(static_cast<double>(to[0] - from[0]) / size[0],
                               static_cast<double>(to[1] - from[1]) / size[1]);
    }
    else
    {
      return;
    }
    Interactor->Render();
  }

  void
  OnRightButtonUp() override
  {
    const Box box = m_DragStart ? Dragged() : Box();
    m_DragStart.reset();
    if (box.Width() > 1 && box.Height() > 1)
    {
      using std::to_string;
      Mark(ParseRoi("box:" + to_string(box.left) + "," + to_string(box.top) + "," + to_string(box.Width()) + "," +
                    to_string(box.Height())));
    }
    else
    {
      scene->ShowBox(state->MarkedBox());
      Interactor->Render();
    }
  }

  /** VTK's own keys are for 3D scenes. */
  void
  OnChar() override
  {}

  void
  OnKeyPress() override
  {
    const std::string key = Lower(Interactor->GetKeySym() ? Interactor->GetKeySym() : "");
    if (key == "q")
    {
      Interactor->ExitCallback();
    }
    else if (key == "c")
    {
      Mark(std::nullopt);
    }
    else if (Obey(key))
    {
      Refresh();
    }
  }

private:
  static constexpr int    WindowAndLevel = 1024; ///< A state, beside VTK's.
  static constexpr double ZoomStep = 1.21;

  /** Whether the key changes the picture. */
  bool
  Obey(const std::string & key)
  {
    if (key == "n" || key == "p" || key == "r")
    {
      state->StepFinding(key == "n" ? 1 : key == "p" ? -1 : 0);
      scene->Frame();
    }
    else if (key == "left" || key == "right")
    {
      state->StepStage(key == "right" ? 1 : -1);
      scene->Update();
    }
    else if (key == "o")
    {
      scene->ToggleOverlay();
    }
    else
    {
      return false;
    }
    return true;
  }

  Box
  Dragged() const
  {
    const Point from = *m_DragStart;
    const Point to = scene->PixelAt(Interactor->GetEventPosition());
    const auto  next = [](double position) { return static_cast<int>(std::ceil(position)); };
    return { next(std::min(from.x, to.x)),
             next(std::min(from.y, to.y)),
             next(std::max(from.x, to.x)),
             next(std::max(from.y, to.y)) };
  }

  void
  Mark(const std::optional<Roi> & roi)
  {
    std::string problem;
    try
    {
      state->Mark(roi);
    }
    catch (const Error & error)
    {
      problem = error.what();
    }
    scene->Update();
    Refresh(problem);
  }

  std::optional<Point> m_DragStart;
};

vtkStandardNewMacro(Controls);
} // namespace

void
ShowWindow(ViewerState & state, const std::string & title)
{
  Scene                   scene(state);
  vtkNew<vtkRenderWindow> window;
  window->SetWindowName(title.c_str());
  window->SetSize(1000, 900);
  window->SetMultiSamples(0);
  window->AddRenderer(scene.Renderer());

  vtkNew<Controls> controls;
  controls->state = &state;
  controls->scene = &scene;
  controls->AutoAdjustCameraClippingRangeOff();
  // VTK would warn that its default style, which ours replaces, is not linked.
  vtkObject::GlobalWarningDisplayOff();
  vtkNew<vtkRenderWindowInteractor> interactor;
  vtkObject::GlobalWarningDisplayOn();
  interactor->SetRenderWindow(window);
  interactor->SetInteractorStyle(controls);

  scene.Update();
  scene.Frame();
  interactor->Initialize();
  controls->Refresh();
  interactor->Start();
}
} // namespace microcalc::viewer
