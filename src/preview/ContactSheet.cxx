#include "preview/ContactSheet.h"

#include "microcalc/ItkBridge.h"
#include "table/Text.h"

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
constexpr Colour Judged{ 255, 200, 0 };
constexpr Colour Other{ 0, 170, 255 };

/** A square of tissue, as a tile shows it. */
struct Window
{
  Point  centre;
  Point  step; ///< Image pixels for one of the tile's.
  double sideMm;
  Shape  focus; ///< The greys are stretched over this part, lest background beside it flatten them.

  Point
  ToImage(double x, double y) const
  {
    return { centre.x + (x - Side / 2.0) * step.x, centre.y + (y - Side / 2.0) * step.y };
  }

  Point
  ToTile(Point point) const
  {
    return { (point.x - centre.x) / step.x + Side / 2.0, (point.y - centre.y) / step.y + Side / 2.0 };
  }
};

Window
WindowOn(const Mark & mark, Spacing spacing)
{
  const Finding * finding = mark.finding;
  const Box       box = mark.lesion != nullptr ? BoundingBox(mark.outline)
                                               : Box{ finding->xMin, finding->yMin, finding->xMax + 1, finding->yMax + 1 };
  const double    sideMm = std::max(15.0, 1.25 * std::max(box.Width() * spacing.x, box.Height() * spacing.y));
  return { { (box.left + box.right - 1) / 2.0, (box.top + box.bottom - 1) / 2.0 },
           { sideMm / Side / spacing.x, sideMm / Side / spacing.y },
           sideMm,
           Dilated(Filled(box), 1.5 / spacing.x, 1.5 / spacing.y) };
}

/** Reduction keeps the brightest pixel, since a mean would lose the calcifications. */
void
PaintTissue(Canvas & tile, Pixels image, const Window & window)
{
  std::vector<float> greys(std::size_t{ Side } * Side, NAN);
  std::vector<float> sorted;
  for (int index = 0; index < Side * Side; ++index)
  {
    const int   row = index / Side;
    const Point from = window.ToImage(index % Side, row);
    const int   left = std::lround(from.x);
    const int   top = std::lround(from.y);
    if (left < 0 || top < 0 || left >= image.width || top >= image.height)
    {
      continue;
    }
    for (int y = top; y == top || y < std::lround(from.y + window.step.y); ++y)
    {
      for (int x = left; x == left || x < std::lround(from.x + window.step.x); ++x)
      {
        greys[index] = std::fmax(greys[index], image.Near(x, y));
      }
    }
    if (Contains(window.focus, left, top))
    {
      sorted.push_back(greys[index]);
    }
  }
  std::sort(sorted.begin(), sorted.end());
  for (int index = 0; index < Side * Side; ++index)
  {
    if (!std::isnan(greys[index]) && !sorted.empty())
    {
      const float black = sorted[sorted.size() / 50];
      const float white = sorted.back();
      const auto  grey =
        ConvertPixel<std::uint8_t>(white > black ? 255 * (greys[index] - black) / (white - black) : 128);
      tile.Blend(index % Side, index / Side, { grey, grey, grey });
    }
  }
}

void
PaintOutline(Canvas & tile, const Shape & outline, const Window & window)
{
  const auto inside = [&](int x, int y) { return Contains(outline, window.ToImage(x, y)); };
  for (int y = 0; y < Side; ++y)
  {
    for (int x = 0; x < Side; ++x)
    {
      if (inside(x, y) != inside(x + 1, y) || inside(x, y) != inside(x, y + 1))
      {
        tile.Blend(x, y, Truth, 0.8);
      }
    }
  }
}

void
PaintRings(Canvas & tile, const Finding & finding, const Window & window, Colour colour)
{
  constexpr int corners = 16;
  for (const Calcification & one : finding.calcifications)
  {
    const Point  centre = window.ToTile(one.centre);
    const double radius = 4 + std::sqrt(one.areaMm2 / M_PI) * Side / window.sideMm;
    const auto   corner = [&](int index) {
      const double angle = 2 * M_PI * index / corners;
      return Point{ centre.x + radius * std::cos(angle), centre.y + radius * std::sin(angle) };
    };
    for (int index = 0; index < corners; ++index)
    {
      tile.Line(corner(index), corner(index + 1), colour, 0.6);
    }
  }
}

/** With no image, only the marks are drawn. */
Canvas
DrawTile(const Mark & mark, const Image * image)
{
  Canvas            picture(Side, Side, { 0, 0, 0 });
  const SavedCase * searched = mark.image->Searched();
  std::string       detail = "the case failed";
  if (searched != nullptr)
  {
    const Window window = WindowOn(mark, searched->result.spacing);
    if (image != nullptr)
    {
      PaintTissue(picture, ViewOf(*image), window);
    }
    else
    {
      picture.Text({ 6, 12 }, "the image cannot be read", { Faint, 12 });
    }
    PaintOutline(picture, mark.outline, window);
    for (const Finding & finding : searched->result.analysis.findings)
    {
      PaintRings(picture, finding, window, &finding == mark.finding ? Judged : Other);
    }
    detail = (mark.finding != nullptr ? "confidence " + FormatFixed(mark.Confidence(), 2) : "not found") + ", at " +
             FormatFixed(window.centre.x, 0) + ", " + FormatFixed(window.centre.y, 0) + "; " +
             FormatFixed(window.sideMm, 0) + " mm wide";
  }
  const std::string & name = (searched != nullptr ? searched : mark.image->cases.front())->name;
  Canvas              tile(Side, Side + Caption, Paper);
  tile.Paste(0, 0, picture);
  tile.Text(
    { 0, Side + 11 }, name + (mark.lesion != nullptr ? "  " + mark.lesion->label : ""), { { 255, 255, 255 }, 13 });
  tile.Text({ 0, Side + 28 }, detail, { Faint, 12 });
  return tile;
}

Image::Pointer
ReadIfPossible(const JudgedImage & image)
{
  try
  {
    return ReadMammogram(image.truth.front().ImagePath(), { std::nullopt, false, false }).image;
  }
  catch (const Error &)
  {
    return nullptr;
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
  std::map<const JudgedImage *, std::vector<std::pair<const Mark *, Point>>> places;
  double                                                                     top = 0;
  for (const auto & [marks, title] :
       { std::pair(&misses, "Missed lesions"), std::pair(&falseClusters, "False clusters") })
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
  canvas.Text(
    { sheet::Gap, top + sheet::Heading / 2.0 },
    std::string(
      "Green: the lesion. Yellow: the calcifications of the cluster that is judged. Blue: those of other clusters. ") +
      ResearchNotice,
    { sheet::Faint, 13 });

  std::size_t done = 0;
  for (const auto & [judged, tiles] : places)
  {
    const Image::Pointer image = judged->Searched() != nullptr ? sheet::ReadIfPossible(*judged) : nullptr;
    for (const auto & [mark, place] : tiles)
    {
      canvas.Paste(place.x, place.y, sheet::DrawTile(*mark, image));
    }
    progress(static_cast<double>(++done) / places.size());
  }
  return canvas;
}
} // namespace microcalc
