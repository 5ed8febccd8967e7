#include "preview/ContactSheet.h"

#include "results/Findings.h"
#include "microcalc/detail/ItkBridge.h"
#include "microcalc/detail/Stages.h"
#include "preview/GreyPicture.h"
#include "support/Text.h"

#include <map>

namespace microcalc
{
namespace
{
namespace sheet
{
constexpr int    Side = 260;
constexpr int    Caption = 38;
constexpr int    Gap = 8;
constexpr int    Heading = 36;
constexpr int    Columns = 6;
constexpr Colour Paper{ 24, 24, 28 };
constexpr Colour Faint{ 170, 170, 178 };
constexpr Colour Truth{ 80, 220, 120 };
constexpr Colour Evaluated{ 255, 200, 0 };
constexpr Colour Other{ 0, 170, 255 };

/** An image, and the only part of it that may be shown. */
struct Tissue
{
  Image::ConstPointer image;
  RunLengthMask       breast;
  Spacing             spacing;
};

Box
BoxOfMark(const Mark & mark)
{
  return mark.lesion != nullptr ? BoundingBox(mark.outline) : BoxOf(*mark.finding);
}

Canvas
DrawCloseUp(const Mark & mark, const CaseResult & result, const Tissue & tissue)
{
  const Spacing     spacing = tissue.spacing;
  const Box         box = BoxOfMark(mark);
  const double      sideMm = std::max(15.0, 1.25 * LongerSideMm(box, spacing));
  const GreyPicture picture(ViewOf(*tissue.image), spacing, SquareAround(box, sideMm, spacing), Side, Side);

  // The greys are stretched over the mark, lest the tissue beside it flatten them.
  const RunLengthMask visible = picture.Tissue(tissue.breast);
  const RunLengthMask focus =
    Intersection(visible, picture.Place(Dilated(Filled(box), 1.5 / spacing.x, 1.5 / spacing.y)));
  Canvas tile = picture.Draw(visible, picture.StretchAround({}, focus.empty() ? visible : focus));
  picture.Outline(tile, mark.outline, Truth);
  for (const Finding & finding : result.analysis.findings)
  {
    // Another tool's detection has only a box.
    RunLengthMask specks = finding.calcifications.empty() ? Filled(BoxOf(finding)) : RunLengthMask();
    for (const Calcification & one : finding.calcifications)
    {
      // The tables keep a calcification's centre and area, and not its pixels.
      const double        radius = std::sqrt(one.areaMm2 / Pi);
      const int           column = static_cast<int>(std::lround(one.centre.x));
      const RunLengthMask disc = Dilated({ { static_cast<int>(std::lround(one.centre.y)), column, column + 1 } },
                                         radius / spacing.x,
                                         radius / spacing.y);
      specks.insert(specks.end(), disc.begin(), disc.end());
    }
    picture.Outline(tile, specks, &finding == mark.finding ? Evaluated : Other);
  }
  picture.ScaleBar(tile);
  return tile;
}

Canvas
DrawTile(const Mark & mark, const std::optional<Tissue> & tissue)
{
  Canvas            tile(Side, Side + Caption, Paper);
  const SavedCase * searched = mark.image->Searched();
  std::string       detail = "the case failed";
  tile.Fill(0, 0, Side, Side, { 0, 0, 0 });
  if (searched != nullptr)
  {
    if (tissue)
    {
      tile.Paste(0, 0, DrawCloseUp(mark, searched->result, *tissue));
    }
    else
    {
      tile.Text({ 6, 12 }, "the image cannot be read", { Faint, 12 });
    }
    const Box box = BoxOfMark(mark);
    detail = (mark.finding != nullptr ? "confidence " + FormatFixed(mark.Confidence(), 2) : "not found") + ", at " +
             std::to_string((box.left + box.right) / 2) + ", " + std::to_string((box.top + box.bottom) / 2);
  }
  const std::string & name = (searched != nullptr ? searched : mark.image->cases.front())->name;
  tile.Text(
    { 0, Side + 11 }, name + (mark.lesion != nullptr ? "  " + mark.lesion->label : ""), { { 255, 255, 255 }, 13 });
  tile.Text({ 0, Side + 28 }, detail, { Faint, 12 });
  return tile;
}

std::optional<Tissue>
ReadIfPossible(const ImageWithTruth & evaluated)
{
  const SavedCase * searched = evaluated.Searched();
  if (searched == nullptr)
  {
    return std::nullopt;
  }
  try
  {
    const Image::ConstPointer image = ReadMammogram(evaluated.truth.front().ImagePath(), AnySpacing).image;
    // Of an image with no lesion, detections need no spacing, and may have none.
    Spacing spacing = searched->result.spacing.x < SpacingLimitMm ? searched->result.spacing : PixelSpacing(*image);
    spacing = spacing.x < SpacingLimitMm ? spacing : Spacing{ 0.07, 0.07 };
    return Tissue{ image, FindBreast(ViewOf(*image), spacing, DefaultSkinMarginMm, Threads(1)).visible, spacing };
  }
  catch (const Error &)
  {
    return std::nullopt;
  }
}

int
SectionHeight(std::size_t tiles)
{
  return Heading + static_cast<int>((tiles + Columns - 1) / Columns) * (Side + Caption + Gap);
}
} // namespace sheet
} // namespace

Canvas
DrawContactSheet(const Froc & froc, double confidence, std::size_t most, const std::function<void(double)> & progress)
{
  std::vector<const Mark *> misses;
  std::vector<const Mark *> falseClusters;
  for (const Mark & mark : froc.Marks())
  {
    if ((mark.lesion != nullptr) == (mark.Confidence() < confidence))
    {
      (mark.lesion != nullptr ? misses : falseClusters).push_back(&mark);
    }
  }
  const auto shown = [&](const auto & marks) { return std::min(most, marks.size()); };
  Canvas     canvas(sheet::Gap + sheet::Columns * (sheet::Side + sheet::Gap),
                    sheet::SectionHeight(shown(misses)) + sheet::SectionHeight(shown(falseClusters)) + sheet::Heading,
                    sheet::Paper);

  // By image, so that each is read once.
  std::map<const ImageWithTruth *, std::vector<std::pair<const Mark *, Point>>> places;
  double                                                                        top = 0;
  for (const auto & [marks, title] :
       { std::pair(&misses, "Missed lesions"), std::pair(&falseClusters, "False positives") })
  {
    canvas.Text({ sheet::Gap, top + sheet::Heading / 2.0 },
                std::string(title) + " at confidence " + FormatFixed(confidence, 2) + ": " +
                  std::to_string(marks->size()) +
                  (marks->size() > most ? ", of which the " + std::to_string(most) + " most confident are shown" : ""),
                { { 255, 255, 255 }, 17 });
    for (std::size_t index = 0; index < shown(*marks); ++index)
    {
      const double left = sheet::Gap + index % sheet::Columns * (sheet::Side + sheet::Gap);
      const Mark * mark = (*marks)[index];
      places[mark->image].emplace_back(mark, Point{ left, top + sheet::SectionHeight(index - index % sheet::Columns) });
    }
    top += sheet::SectionHeight(shown(*marks));
  }
  canvas.Text({ sheet::Gap, top + sheet::Heading / 2.0 },
              std::string("Green: the lesion. Yellow: the cluster that is evaluated. Blue: other clusters. ") +
                ResearchNotice,
              { sheet::Faint, 13 });

  std::size_t done = 0;
  for (const auto & [evaluated, tiles] : places)
  {
    const auto tissue = sheet::ReadIfPossible(*evaluated);
    for (const auto & [mark, place] : tiles)
    {
      canvas.Paste(place.x, place.y, sheet::DrawTile(*mark, tissue));
    }
    progress(static_cast<double>(++done) / places.size());
  }
  return canvas;
}
} // namespace microcalc
