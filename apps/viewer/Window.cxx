#include "Window.h"

#include "Scene.h"

#include "microcalc/Error.h"
#include "support/Text.h"

#include <vtkInteractorStyleImage.h>
#include <vtkObjectFactory.h>
#include <vtkRenderWindow.h>
#include <vtkRenderWindowInteractor.h>

#include <cmath>
#include <iostream>

namespace microcalc::viewer
{
namespace
{
/** VTK's window, level, pan and zoom, with our keys and a right drag that marks. */
class Controls : public vtkInteractorStyleImage
{
public:
  static Controls *
  New();
  vtkTypeMacro(Controls, vtkInteractorStyleImage);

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
    Interactor->SetControlKey(0); // It would spin or slice the image.
    Superclass::OnLeftButtonDown();
  }

  void
  OnRightButtonDown() override
  {
    m_DragStart = scene->PixelAt(Interactor->GetEventPosition());
  }

  void
  OnMouseMove() override
  {
    if (m_DragStart)
    {
      scene->ShowBox(Dragged());
      Interactor->Render();
    }
    Superclass::OnMouseMove();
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
  vtkNew<vtkRenderWindowInteractor> interactor;
  interactor->SetRenderWindow(window);
  interactor->SetInteractorStyle(controls);

  scene.Update();
  scene.Frame();
  interactor->Initialize();
  controls->Refresh();
  interactor->Start();
}
} // namespace microcalc::viewer
