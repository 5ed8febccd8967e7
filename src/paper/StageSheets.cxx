#include "paper/StageSheets.h"

#include "results/Findings.h"
#include "kernels/Statistics.h"
#include "microcalc/Dice.h"
#include "microcalc/detail/ItkBridge.h"
#include "microcalc/detail/Stages.h"
#include "preview/Canvas.h"
#include "paper/Patch.h"

namespace microcalc
{
namespace
{
constexpr int    PanelSide = 280;
constexpr Colour PanelWhite{ 255, 255, 255 };
constexpr Colour PanelInk{ 30, 30, 30 };
constexpr Colour PanelYellow{ 255, 214, 0 };
constexpr Colour PanelBlue{ 86, 180, 233 };
constexpr Colour PanelRed{ 230, 70, 40 };

/** The box around an annotation, scaled to fit a square. */
class StagePanel
{
public:
  StagePanel(std::string text, const Box & box)
    : caption(std::move(text))
    , canvas(std::max(1L, std::lround(box.Width() * ScaleOf(box))),
             std::max(1L, std::lround(box.Height() * ScaleOf(box))),
             {})
    , m_Box(box)
    , m_Scale(ScaleOf(box))
  {}

  /** With the range of greys that `reference` has in the box. */
  StagePanel &
  Intensities(Pixels pixels, Pixels reference)
  {
    std::vector<float> values;
    for (int y = m_Box.top; y < m_Box.bottom; ++y)
    {
      values.insert(values.end(), reference.Row(y) + m_Box.left, reference.Row(y) + m_Box.right);
    }
    const double black = statistics::Quantile(values, 0.001);
    const double range = std::max(statistics::Quantile(values, 0.9999) - black, 1e-20);
    for (int y = 0; y < canvas.Height(); ++y)
    {
      for (int x = 0; x < canvas.Width(); ++x)
      {
        const float value =
          pixels.Crop(m_Box).Near(static_cast<int>((x + 0.5) / m_Scale), static_cast<int>((y + 0.5) / m_Scale));
        canvas.Blend(x, y, PanelWhite, std::clamp((value - black) / range, 0.0, 1.0));
      }
    }
    return *this;
  }

  /** Nothing is lost in scaling down: each run covers at least a pixel. */
  StagePanel &
  Paint(const RunLengthMask & shape, Colour colour = PanelWhite)
  {
    for (const Run & run : shape)
    {
      const int x = static_cast<int>((run.begin - m_Box.left) * m_Scale);
      const int y = static_cast<int>((run.y - m_Box.top) * m_Scale);
      const int right = static_cast<int>((run.end - m_Box.left) * m_Scale);
      const int bottom = static_cast<int>((run.y + 1 - m_Box.top) * m_Scale);
      canvas.Fill(x, y, std::max(1, right - x), std::max(1, bottom - y), colour);
    }
    return *this;
  }

  StagePanel &
  Grid(Point step)
  {
    const Point end{ 1.0 * canvas.Width(), 1.0 * canvas.Height() };
    for (int i = 1; i * step.x < m_Box.Width() || i * step.y < m_Box.Height(); ++i)
    {
      canvas.Line({ i * step.x * m_Scale, 0 }, { i * step.x * m_Scale, end.y }, PanelBlue);
      canvas.Line({ 0, i * step.y * m_Scale }, { end.x, i * step.y * m_Scale }, PanelBlue);
    }
    return *this;
  }

  std::string caption;
  Canvas      canvas;

private:
  static double
  ScaleOf(const Box & box)
  {
    return static_cast<double>(PanelSide) / std::max(box.Width(), box.Height());
  }

  Box    m_Box;
  double m_Scale;
};

std::string
PanelStrip(const std::string & title, const std::vector<StagePanel> & panels)
{
  constexpr int gap = 10;
  constexpr int top = 30;
  const int     height = panels[0].canvas.Height();
  Canvas        strip(static_cast<int>(panels.size()) * (PanelSide + gap) + gap, top + height + 30, PanelWhite);
  strip.Text({ gap, top / 2.0 }, title, { PanelInk });
  int x = gap;
  for (const StagePanel & panel : panels)
  {
    strip.Paste(x, top, panel.canvas);
    strip.Text({ 1.0 * x, top + height + 15.0 }, panel.caption, { PanelInk, 13 });
    x += PanelSide + gap;
  }
  return strip.Png();
}

StagePanel
AdaptivePanel(const Patch & patch)
{
  const Pixels        image = ViewOf(*patch.image);
  const Box           box = BoundingBox(patch.region);
  const RunLengthMask found = CalcificationPixels(AnalyzeWithin(patch, Filled(box), {}));
  return StagePanel("Our adaptive method", box).Intensities(image, image).Paint(found, PanelYellow);
}

/** The panels of Figures 3 to 8, in that order. */
std::vector<std::vector<StagePanel>>
DrawStages(const Patch & native)
{
  const Patch                          patch = AtPaperScale(native);
  const SegmentationSettings           settings = SettingsOf(Enhanced);
  const Threads                        threads(1);
  const Pixels                         image = ViewOf(*patch.image);
  const Box                            box = BoundingBox(patch.region);
  const RunLengthMask                  whole = Filled(box);
  const Plane                          enhanced(image.width, image.height);
  const Plane                          difference(image.width, image.height);
  const Plane                          other(image.width, image.height);
  const auto                           panel = [&](const std::string & caption) { return StagePanel(caption, box); };
  std::vector<std::vector<StagePanel>> figures;

  Enhance(image,
          Filled(image.Bounds()),
          { settings.weight, settings.weight, settings.weight },
          settings.levels,
          enhanced,
          threads);
  figures.push_back({ panel("The patch").Intensities(image, image), panel("Enhanced").Intensities(enhanced, image) });

  SubtractBackground(enhanced, whole, settings.tile, difference, threads);
  std::transform(enhanced.data, enhanced.Row(image.height), difference.data, other.data, std::minus<>());
  figures.push_back({ panel("Enhanced").Intensities(enhanced, image),
                      panel("Bicubic background").Intensities(other, image),
                      panel("Their difference").Intensities(difference, difference) });

  // A flat image passes its threshold everywhere, which leaves the other half of "A AND B" to be seen.
  const auto candidates = [&](Pixels contrast, Pixels raised) {
    return PercentileCandidates(contrast, raised, whole, settings.tile, 0.05, threads);
  };
  std::fill(other.data, other.Row(image.height), 1.0F);
  const RunLengthMask both = candidates(enhanced, difference);
  figures.push_back({ panel("A: well above the background").Paint(candidates(other, difference)),
                      panel("B: the top 5% of contrast").Paint(candidates(enhanced, other)),
                      panel("A AND B").Paint(both) });

  ClusterRuleSettings keepAll;
  keepAll.minObjects = 1;
  const RunLengthMask eroded = ApplyClusterRule(both, whole, keepAll);
  const RunLengthMask kept = CalcificationPixels(AnalyzeWithin(patch, whole, settings));
  figures.push_back({ panel("Cleaned and eroded").Paint(eroded), panel("After the cluster rule").Paint(kept) });

  const Point block{ std::round(settings.blockMm / patch.image->GetSpacing()[0]),
                     std::round(settings.blockMm / patch.image->GetSpacing()[1]) };
  figures.push_back({ panel("1 cm blocks; red is removed").Grid(block).Paint(eroded, PanelRed).Paint(kept, PanelYellow),
                      panel("The paper's method").Intensities(image, image).Paint(kept, PanelYellow),
                      AdaptivePanel(native) });

  const RunLengthMask inside = Intersection(kept, patch.region);
  const RunLengthMask hull = FilledHull(inside);
  figures.push_back({ panel("The annotation").Paint(patch.region, PanelBlue),
                      panel("Calcifications inside it").Paint(inside),
                      panel("Their convex hull").Paint(hull, PanelYellow),
                      panel("White is in both")
                        .Paint(patch.region, PanelBlue)
                        .Paint(hull, PanelYellow)
                        .Paint(Intersection(hull, patch.region)) });
  return figures;
}
} // namespace

std::vector<Sheet>
StageSheets(const std::vector<std::pair<std::string, const Case *>> & shown, const ReadOptions & reading)
{
  std::vector<Sheet> sheets{
    { "figure-3",
      "Figure 3. Enhancement",
      "Each wavelet detail band is raised by a tenth. Both have one grey scale.",
      {} },
    { "figure-4", "Figure 4. Background", "A bicubic surface through the means of 30 x 30 tiles is subtracted.", {} },
    { "figure-5", "Figure 5. Candidates", "Both thresholds are percentiles, so every patch has candidates.", {} },
    { "figure-6", "Figure 6. Cleaning", "Objects of one or two pixels go, and the rest are eroded by 2 x 2.", {} },
    { "figure-7", "Figure 7. The cluster rule", "A block with fewer than three objects is emptied.", {} },
    { "figure-8", "Figure 8. The hull against the annotation", "Dice compares these two areas.", {} }
  };
  for (const auto & [cohort, item] : shown)
  {
    const auto        figures = DrawStages(ReadPatch(*item, reading));
    const std::string title = cohort + ": " + item->name;
    for (std::size_t i = 0; i < sheets.size(); ++i)
    {
      sheets[i].pictures.emplace_back(sheets[i].name + "-" + cohort + ".png", PanelStrip(title, figures[i]));
    }
  }
  return sheets;
}
} // namespace microcalc
