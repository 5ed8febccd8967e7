#include "preview/AnalysisPreview.h"

#include "results/Findings.h"
#include "microcalc/detail/ItkBridge.h"
#include "microcalc/detail/Stages.h"
#include "preview/GreyPicture.h"
#include "support/Text.h"

#include <sstream>

namespace microcalc
{
namespace
{
constexpr Colour SheetColour{ 24, 24, 28 };
constexpr Colour MarkColour{ 255, 200, 40 };
constexpr Colour AnatomyColour{ 120, 200, 170 };
constexpr Colour QuietColour{ 190, 190, 195 };
constexpr int    SheetGap = 10;
constexpr int    HeaderHeight = 40;
constexpr int    LineHeight = 20;
constexpr int    OverviewHeight = 860;
constexpr int    CloseUpSide = 380;
constexpr int    CloseUpHeight = CloseUpSide + 2 * LineHeight + SheetGap;
/** Beyond these, a picture would be too large to open. The tables list all. */
constexpr std::size_t MostCloseUps = 60;

/** Draws parts of one image, and nothing that lies outside its breast. */
class BreastPainter
{
public:
  BreastPainter(const Image & image, RunLengthMask breast)
    : m_Image(ViewOf(image))
    , m_Spacing(PixelSpacing(image))
    , m_Breast(std::move(breast))
  {}

  /** Of the part, or else of the whole breast. */
  GreyPicture
  Overview(const std::optional<Box> & part = {}) const
  {
    const Box    box = Widened(part.value_or(m_Breast.empty() ? m_Image.Bounds() : BoundingBox(m_Breast)), 4, 0);
    const double aspect = box.Width() * m_Spacing.x / (box.Height() * m_Spacing.y);
    const int    width = static_cast<int>(std::clamp(aspect, 0.5, 1.0) * OverviewHeight);
    return { m_Image, m_Spacing, box, width, OverviewHeight };
  }

  GreyPicture
  CloseUp(const Finding & finding) const
  {
    return { m_Image, m_Spacing, Widened(BoxOf(finding), 2, 12), CloseUpSide, CloseUpSide };
  }

  Canvas
  Draw(const GreyPicture & picture, double darkShare = 0.03, double brightShare = 0.997) const
  {
    return Draw(picture, picture.Stretch(picture.Tissue(m_Breast), darkShare, brightShare));
  }

  Canvas
  Draw(const GreyPicture & closeUp, const Finding & finding) const
  {
    return Draw(closeUp, closeUp.StretchAround(PixelsOf(finding), closeUp.Tissue(m_Breast)));
  }

  Canvas
  Draw(const GreyPicture & picture, const DisplayCurve & curve) const
  {
    Canvas canvas = picture.Draw(picture.Tissue(m_Breast), curve);
    picture.ScaleBar(canvas);
    return canvas;
  }

private:
  /** By a margin, and to a least size. */
  Box
  Widened(const Box & box, double marginMm, double leastMm) const
  {
    const int x = static_cast<int>(std::max(marginMm / m_Spacing.x, (leastMm / m_Spacing.x - box.Width()) / 2));
    const int y = static_cast<int>(std::max(marginMm / m_Spacing.y, (leastMm / m_Spacing.y - box.Height()) / 2));
    return { std::max(0, box.left - x),
             std::max(0, box.top - y),
             std::min(m_Image.width, box.right + x),
             std::min(m_Image.height, box.bottom + y) };
  }

  Pixels        m_Image;
  Spacing       m_Spacing;
  RunLengthMask m_Breast;
};

std::vector<std::string>
Wrapped(const std::string & text, int width)
{
  constexpr int            pixelsPerLetter = 7;
  std::vector<std::string> lines;
  std::istringstream       words(text);
  for (std::string word; words >> word;)
  {
    if (lines.empty() || static_cast<int>(lines.back().size() + word.size()) >= width / pixelsPerLetter)
    {
      lines.emplace_back();
    }
    lines.back() += word + " ";
  }
  return lines;
}

/** Room for content of some size, under a title and above some remarks and the notice. */
Canvas
NewSheet(int width, int height, const std::string & title, const std::string & remarks)
{
  std::vector<std::string> lines = Wrapped(remarks, width);
  lines.emplace_back(ResearchNotice);
  const int footer = HeaderHeight + height + SheetGap;
  Canvas    sheet(width + 2 * SheetGap, footer + LineHeight * static_cast<int>(lines.size()) + SheetGap, SheetColour);
  sheet.Text({ SheetGap, HeaderHeight / 2.0 }, title, { { 255, 255, 255 }, 17 });
  for (std::size_t line = 0; line < lines.size(); ++line)
  {
    sheet.Text({ SheetGap, footer + (line + 0.5) * LineHeight }, lines[line], { QuietColour, 14 });
  }
  return sheet;
}

void
MarkFinding(Canvas & canvas, const GreyPicture & picture, const Finding & finding, std::size_t number, Colour colour)
{
  const auto within = [&](Point at, double shift) {
    return Point{ std::clamp(at.x + shift, 1.0, canvas.Width() - 2.0),
                  std::clamp(at.y + shift, 1.0, canvas.Height() - 2.0) };
  };
  const Point from = within(picture.Place(Point{ 1.0 * finding.xMin, 1.0 * finding.yMin }), -8);
  const Point to = within(picture.Place(Point{ 1.0 * finding.xMax, 1.0 * finding.yMax }), 8);
  canvas.Frame(from, to, colour, 1.5);

  const std::string text = std::to_string(number);
  const int         width = 8 + 10 * static_cast<int>(text.size());
  const int         left = std::min(static_cast<int>(from.x), canvas.Width() - width);
  const int         top = std::max(0, static_cast<int>(from.y) - LineHeight);
  canvas.Fill(left, top, width, LineHeight, colour);
  canvas.Text({ left + width / 2.0, top + LineHeight / 2.0 }, text, { { 0, 0, 0 }, 16, Align::Centre });
}

void
MarkAnatomy(Canvas & canvas, const GreyPicture & picture, const Anatomy & anatomy)
{
  const Point nipple = picture.Place(anatomy.nipple);
  canvas.Line(nipple, nipple, AnatomyColour, 7);
  if (anatomy.hasMuscle)
  {
    canvas.Line(picture.Place(anatomy.chestWall[0]), picture.Place(anatomy.chestWall[1]), AnatomyColour);
  }
}

struct ShownFinding
{
  const Finding * finding;
  std::size_t     number;
  bool            isReported;
};

/** The findings, and the candidate that gives the image its suspicion unless that is slight. */
std::vector<ShownFinding>
ShownFindings(const Analysis & analysis)
{
  std::vector<ShownFinding> shown;
  shown.reserve(analysis.findings.size() + 1);
  for (const Finding & finding : analysis.findings)
  {
    shown.push_back({ &finding, shown.size() + 1, true });
  }
  for (std::size_t index = 0; index < analysis.candidates.size(); ++index)
  {
    if (const Finding & one = analysis.candidates[index];
        one.confidence * one.malignancy.value_or(0) == analysis.suspicion && analysis.suspicion >= 0.1)
    {
      shown.push_back({ &one, analysis.findings.size() + index + 1, false });
    }
  }
  return shown;
}

Canvas
DrawCloseUp(const BreastPainter & painter,
            const Finding &       finding,
            const RunLengthMask & arteries,
            const std::string &   name,
            Colour                colour)
{
  const GreyPicture picture = painter.CloseUp(finding);
  Canvas            view = painter.Draw(picture, finding);
  picture.Outline(view, arteries, ArteryColour);
  picture.Outline(view, PixelsOf(finding), colour);

  Canvas panel(CloseUpSide, CloseUpHeight, SheetColour);
  panel.Paste(0, 0, view);
  panel.Text({ 0, CloseUpSide + 0.7 * LineHeight },
             name + ": " + Counted(finding.calcifications.size(), "calcification"),
             { colour, 15 });
  panel.Text({ 0, CloseUpSide + 1.7 * LineHeight },
             "Confidence " + FormatFixed(finding.confidence, 2) + ", malignancy " +
               (finding.malignancy ? FormatFixed(*finding.malignancy, 2) : "not scored"));
  return panel;
}

Canvas
SideBySide(const Canvas & before, const Canvas & after, const std::string & title)
{
  Canvas sheet = NewSheet(before.Width() + SheetGap + after.Width(), before.Height(), title + ": input and output", "");
  sheet.Paste(SheetGap, HeaderHeight, before);
  sheet.Paste(2 * SheetGap + before.Width(), HeaderHeight, after);
  return sheet;
}

/** Stages that need no spacing may have none, and the breast is then found at a usual one. */
RunLengthMask
BreastOf(const Mammogram & mammogram)
{
  const Spacing spacing =
    mammogram.spacingRule.empty() ? Spacing{ 0.07, 0.07 } : SpacingMm(*mammogram.image, "Preview");
  return FindBreast(ViewOf(std::as_const(*mammogram.image)), spacing, DefaultSkinMarginMm, Threads(1)).visible;
}

Canvas
DrawOutlined(const BreastPainter & painter, const RunLengthMask & output, double brightShare, const StageView & view)
{
  const GreyPicture picture = painter.Overview(view.part);
  const Canvas      before = painter.Draw(picture, 0.03, brightShare);
  Canvas            after = before;
  picture.Outline(after, output, MarkColour);
  return SideBySide(before, after, view.title);
}
} // namespace

Canvas
DrawAnalysis(const Mammogram & mammogram, const Analysis & analysis, const std::string & title)
{
  const BreastPainter painter(*mammogram.image, analysis.visible);
  const GreyPicture   picture = painter.Overview();
  Canvas              overview = mammogram.display ? painter.Draw(picture, mammogram.display) : painter.Draw(picture);
  const RunLengthMask arteries = analysis.Arteries();
  picture.Outline(overview, arteries, ArteryColour);
  if (analysis.anatomy)
  {
    MarkAnatomy(overview, picture, *analysis.anatomy);
  }
  const std::vector<ShownFinding> all = ShownFindings(analysis);
  const auto colourOf = [](const ShownFinding & one) { return one.isReported ? MarkColour : QuietColour; };
  // The most confident last, so that its number is on top.
  std::for_each(all.rbegin(), all.rend(), [&](const ShownFinding & one) {
    MarkFinding(overview, picture, *one.finding, one.number, colourOf(one));
  });

  const int         shown = static_cast<int>(std::min(all.size(), MostCloseUps));
  const int         columns = std::min((shown + 1) / 2, 3);
  const int         rows = columns == 0 ? 0 : (shown + columns - 1) / columns;
  const std::string remarks =
    Counted(analysis.findings.size(), "finding") +
    (analysis.findings.size() > MostCloseUps ? ", the most confident in close-up. " : ". ") +
    (all.size() > analysis.findings.size() ? "Grey: the most suspicious candidate, which is too doubtful to report. "
                                           : "") +
    (analysis.anatomy
       ? std::string("Green: the nipple") + (analysis.anatomy->hasMuscle ? " and the pectoral muscle. " : ". ")
       : "");
  const std::string arterial =
    arteries.empty()
      ? ""
      : "Blue: " + FormatFixed(analysis.burden.value_or(Burden()).arterialLengthMm, 0) + " mm of calcified artery. ";
  Canvas sheet = NewSheet(overview.Width() + columns * (CloseUpSide + SheetGap),
                          std::max(OverviewHeight, rows * CloseUpHeight),
                          title,
                          remarks + arterial + analysis.message);
  sheet.Paste(SheetGap, HeaderHeight, overview);
  for (int index = 0; index < shown; ++index)
  {
    sheet.Paste(2 * SheetGap + overview.Width() + index % columns * (CloseUpSide + SheetGap),
                HeaderHeight + index / columns * CloseUpHeight,
                DrawCloseUp(painter,
                            *all[index].finding,
                            arteries,
                            (all[index].isReported ? "Finding " : "Candidate ") + std::to_string(all[index].number),
                            colourOf(all[index])));
  }
  return sheet;
}

Canvas
DrawStage(const Mammogram & input, const Image & output, const StageView & view)
{
  const RunLengthMask breast = BreastOf(input);
  const BreastPainter before(*input.image, breast);
  const BreastPainter after(output, breast);
  return SideBySide(before.Draw(before.Overview(view.part)), after.Draw(after.Overview(view.part)), view.title);
}

Canvas
DrawStage(const Mammogram & input, const RunLengthMask & output, const StageView & view)
{
  return DrawOutlined({ *input.image, BreastOf(input) }, output, 0.997, view);
}

Canvas
DrawBinaryStage(const Mammogram & input, const RunLengthMask & output, const StageView & view)
{
  return DrawOutlined({ *input.image, Filled(BoundsOf(*input.image)) }, output, 1, view);
}
} // namespace microcalc
