#include "Scene.h"

#include "kernels/Statistics.h"
#include "microcalc/detail/ItkBridge.h"
#include "options/ViewCommand.h"

#include <vtkCamera.h>
#include <vtkCellArray.h>
#include <vtkCoordinate.h>
#include <vtkFloatArray.h>
#include <vtkImageData.h>
#include <vtkImageProperty.h>
#include <vtkImageResliceMapper.h>
#include <vtkPointData.h>
#include <vtkPoints.h>
#include <vtkPolyData.h>
#include <vtkPolyDataMapper.h>
#include <vtkProperty.h>
#include <vtkTextProperty.h>

namespace microcalc::viewer
{
namespace
{
constexpr double MarkColour[] = { 1, 0.78, 0.16 };

/** Lines along the edges of pixels, just in front of the image. */
class Lines
{
public:
  explicit Lines(Spacing spacing)
    : m_Spacing(spacing)
  {}

  void
  AddBox(const Box & box)
  {
    Add(box.left, box.top, box.right, box.top);
    Add(box.left, box.bottom, box.right, box.bottom);
    Add(box.left, box.top, box.left, box.bottom);
    Add(box.right, box.top, box.right, box.bottom);
  }

  void
  AddOutline(const RunLengthMask & shape)
  {
    const Box           box = BoundingBox(shape);
    const RunLengthMask outside = Complement(shape, { box.left, box.top - 1, box.right, box.bottom + 1 });
    for (const Run & run : shape)
    {
      Add(run.begin, run.y, run.begin, run.y + 1);
      Add(run.end, run.y, run.end, run.y + 1);
    }
    for (const int below : { 0, 1 })
    {
      for (const Run & run : Intersection(shape, Shifted(outside, 0, 1 - 2 * below)))
      {
        Add(run.begin, run.y + below, run.end, run.y + below);
      }
    }
  }

  void
  GiveTo(vtkActor & actor) const
  {
    vtkNew<vtkPolyData> data;
    data->SetPoints(m_Points);
    data->SetLines(m_Cells);
    vtkNew<vtkPolyDataMapper> mapper;
    mapper->SetInputData(data);
    actor.SetMapper(mapper);
    actor.GetProperty()->LightingOff();
  }

private:
  void
  Add(int x0, int y0, int x1, int y1)
  {
    const auto corner = [&](int x, int y) {
      return m_Points->InsertNextPoint((x - 0.5) * m_Spacing.x, (y - 0.5) * m_Spacing.y, -1);
    };
    m_Cells->InsertNextCell({ corner(x0, y0), corner(x1, y1) });
  }

  Spacing              m_Spacing;
  vtkNew<vtkPoints>    m_Points;
  vtkNew<vtkCellArray> m_Cells;
};

Box
BoxAround(const Finding & finding, Spacing spacing, double marginMm)
{
  const int x = static_cast<int>(marginMm / spacing.x);
  const int y = static_cast<int>(marginMm / spacing.y);
  return { finding.xMin - x, finding.yMin - y, finding.xMax + 1 + x, finding.yMax + 1 + y };
}

void
StyleAsPanel(vtkTextActor & text, int size)
{
  text.GetTextProperty()->SetFontSize(size);
  text.GetTextProperty()->SetBackgroundOpacity(0.7);
  text.GetTextProperty()->SetLineSpacing(1.2);
}
} // namespace

Scene::Scene(const ViewerState & state)
  : m_State(state)
  , m_Spacing(SpacingMm(*state.Shown().image, "view"))
{
  // This mapper samples at the screen's pixels, so a full view costs no more than a crop.
  m_Intensities->SetMapper(vtkNew<vtkImageResliceMapper>());
  m_Outlines->GetProperty()->SetColor(MarkColour[0], MarkColour[1], MarkColour[2]);
  m_Arteries->GetProperty()->SetColor(0.27, 0.67, 1);
  m_Box->GetProperty()->SetColor(0, 0.75, 1);

  StyleAsPanel(*m_Caption, 15);
  m_Caption->SetLayerNumber(1);
  m_Caption->GetTextProperty()->SetVerticalJustificationToTop();
  m_Caption->GetPositionCoordinate()->SetCoordinateSystemToNormalizedViewport();
  m_Caption->SetPosition(0.006, 0.994);
  vtkNew<vtkTextActor> keys;
  StyleAsPanel(*keys, 13);
  keys->SetInput(cli::ViewerKeys);
  keys->SetPosition(6, 6);

  for (vtkProp * prop :
       std::initializer_list<vtkProp *>{ m_Intensities, m_Arteries, m_Outlines, m_Box, m_Caption, keys })
  {
    m_Renderer->AddViewProp(prop);
  }
  m_Renderer->GetActiveCamera()->ParallelProjectionOn();
  m_Renderer->GetActiveCamera()->SetViewUp(0, -1, 0);
  m_Renderer->GetActiveCamera()->SetPosition(0, 0, -1);
}

void
Scene::Update()
{
  if (m_Image != m_State.Shown().image)
  {
    m_Image = m_State.Shown().image;
    const Pixels          pixels = ViewOf(*m_Image);
    vtkNew<vtkFloatArray> values;
    values->SetNumberOfValues(pixels.stride * pixels.height);
    // Black outside the breast, as in every picture, since a window is shared and photographed too.
    values->FillValue(*std::min_element(pixels.Row(0), pixels.Row(pixels.height)));
    for (const Run & run : m_State.Result().visible)
    {
      std::copy(pixels.Row(run.y) + run.begin,
                pixels.Row(run.y) + run.end,
                values->GetPointer(run.y * pixels.stride + run.begin));
    }
    vtkNew<vtkImageData> data;
    data->SetDimensions(pixels.width, pixels.height, 1);
    data->SetSpacing(m_Spacing.x, m_Spacing.y, 1);
    data->GetPointData()->SetScalars(values);
    m_Intensities->GetMapper()->SetInputData(data);
    FitIntensities();
  }

  for (const auto & number : m_Numbers)
  {
    m_Renderer->RemoveViewProp(number);
  }
  m_Numbers.clear();
  Lines lines(m_Spacing);
  // Clear of the calcifications, whose edges a reader needs to see.
  lines.AddOutline(Dilated(m_State.Shown().outlined, 2, 2));
  for (const Finding & finding : m_State.Result().findings)
  {
    const Box box = BoxAround(finding, m_Spacing, 1.5);
    lines.AddBox(box);
    const auto & number = m_Numbers.emplace_back(vtkSmartPointer<vtkTextActor>::New());
    StyleAsPanel(*number, 16);
    number->GetTextProperty()->SetColor(MarkColour[0], MarkColour[1], MarkColour[2]);
    number->SetInput(std::to_string(m_Numbers.size()).c_str());
    number->GetPositionCoordinate()->SetCoordinateSystemToWorld();
    number->GetPositionCoordinate()->SetValue(box.left * m_Spacing.x, (box.top - 1) * m_Spacing.y, 0);
    number->SetVisibility(m_Outlines->GetVisibility());
    m_Renderer->AddViewProp(number);
  }
  lines.GiveTo(*m_Outlines);
  Lines arteries(m_Spacing);
  arteries.AddOutline(Dilated(m_State.Result().Arteries(), 2, 2));
  arteries.GiveTo(*m_Arteries);
  ShowBox(m_State.MarkedBox());
}

void
Scene::Frame()
{
  const RunLengthMask & breast = m_State.Result().breast;
  m_Framed = m_State.Chosen() ? BoxAround(*m_State.Chosen(), m_Spacing, 8)
             : breast.empty() ? BoundsOf(*m_Image)
                              : BoundingBox(breast);
  const Point centre{ (m_Framed.left + m_Framed.right - 1) * m_Spacing.x / 2,
                      (m_Framed.top + m_Framed.bottom - 1) * m_Spacing.y / 2 };
  vtkCamera * camera = m_Renderer->GetActiveCamera();
  camera->SetFocalPoint(centre.x, centre.y, 0);
  camera->SetPosition(centre.x, centre.y, -100);
  camera->SetClippingRange(50, 150);
  camera->SetParallelScale(0.55 * std::max(m_Framed.Height() * m_Spacing.y,
                                           m_Framed.Width() * m_Spacing.x / m_Renderer->GetTiledAspectRatio()));
  FitIntensities();
}

void
Scene::FitIntensities()
{
  const Pixels  pixels = ViewOf(*m_Image);
  RunLengthMask region = Clipped(m_State.Result().breast, m_Framed);
  if (region.empty())
  {
    region = Filled(pixels.Bounds());
  }
  std::vector<float> sample;
  const int          step = 1 + static_cast<int>(Area(region) / 200'000);
  for (const Run & run : region)
  {
    for (int x = run.begin; x < run.end; x += step)
    {
      sample.push_back(pixels.Row(run.y)[x]);
    }
  }
  const double black = statistics::Quantile(sample, 0.01);
  const double white = statistics::Quantile(sample, 0.9995);
  m_Intensities->GetProperty()->SetColorLevel((black + white) / 2);
  m_Intensities->GetProperty()->SetColorWindow(white > black ? 1.15 * (white - black) : 1);
}

void
Scene::Pan(const int * from, const int * to)
{
  const Point  held = PixelAt(from);
  const Point  reached = PixelAt(to);
  vtkCamera *  camera = m_Renderer->GetActiveCamera();
  const double x = camera->GetPosition()[0] + (held.x - reached.x) * m_Spacing.x;
  const double y = camera->GetPosition()[1] + (held.y - reached.y) * m_Spacing.y;
  camera->SetFocalPoint(x, y, 0);
  camera->SetPosition(x, y, camera->GetPosition()[2]);
}

void
Scene::Zoom(double factor)
{
  m_Renderer->GetActiveCamera()->Zoom(factor);
}

void
Scene::AdjustIntensities(double right, double up)
{
  vtkImageProperty * shown = m_Intensities->GetProperty();
  shown->SetColorLevel(shown->GetColorLevel() + 2 * up * shown->GetColorWindow());
  shown->SetColorWindow(shown->GetColorWindow() * std::exp(4 * right));
}

void
Scene::ToggleOverlay()
{
  const bool shown = m_Outlines->GetVisibility() == 0;
  m_Outlines->SetVisibility(shown);
  m_Arteries->SetVisibility(shown);
  for (const auto & number : m_Numbers)
  {
    number->SetVisibility(shown);
  }
}

void
Scene::ShowBox(const std::optional<Box> & box)
{
  Lines lines(m_Spacing);
  if (box)
  {
    lines.AddBox(*box);
  }
  lines.GiveTo(*m_Box);
}

void
Scene::ShowCaption(const std::string & text)
{
  m_Caption->SetInput(text.c_str());
}

Point
Scene::PixelAt(const int * position)
{
  vtkNew<vtkCoordinate> coordinate;
  coordinate->SetCoordinateSystemToDisplay();
  coordinate->SetValue(position[0] + 0.5, position[1] + 0.5);
  const double * world = coordinate->GetComputedWorldValue(m_Renderer);
  return { world[0] / m_Spacing.x, world[1] / m_Spacing.y };
}
} // namespace microcalc::viewer
