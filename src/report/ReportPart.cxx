#include "report/Report.h"

#include "results/Findings.h"
#include "microcalc/detail/ItkBridge.h"
#include "preview/AnalysisPreview.h"
#include "preview/GreyPicture.h"
#include "support/Files.h"

#include <nlohmann/json.hpp>

namespace microcalc
{
namespace
{
constexpr int OverviewSide = 900;
constexpr int DetailSide = 400;
/** Later findings are listed without a picture. */
constexpr std::size_t MostDetails = 30;

/** Whether a view must be mirrored to hang with the chest wall towards the other breast. */
bool
HangsMirrored(const RunLengthMask & breast, const Box & box, const std::string & side)
{
  const int  strip = std::max(1, box.Width() / 10);
  const auto left = static_cast<double>(Area(Clipped(breast, { box.left, box.top, box.left + strip, box.bottom })));
  const auto right = static_cast<double>(Area(Clipped(breast, { box.right - strip, box.top, box.right, box.bottom })));
  return (side == "R" && left > 1.3 * right) || (side == "L" && right > 1.3 * left);
}

nlohmann::json
Detail(Pixels image, Spacing spacing, const RunLengthMask & breast, const Finding & finding)
{
  const double        sideMm = std::max(12.0, 4 + LongerSideMm(BoxOf(finding), spacing));
  const Box           box = SquareAround(BoxOf(finding), sideMm, spacing);
  const GreyPicture   picture(image, spacing, box, DetailSide, DetailSide);
  const RunLengthMask tissue = picture.Tissue(breast);
  Canvas              outlines(DetailSide, DetailSide, { 0, 0, 0 });
  picture.Outline(outlines, PixelsOf(finding), { 255, 255, 255 });
  return { { "picture", picture.Draw(tissue, picture.Stretch(tissue, 0.01, 0.9995)).JpegUrl() },
           { "outlines", outlines.PngUrl() },
           { "mm", DetailSide / picture.PixelsPerMm() } };
}

/** A finding of result.json, less what the page does not show, and with its box in the overview. */
void
AdaptFinding(nlohmann::json & record, const Finding & finding, const GreyPicture & overview)
{
  const Point from = overview.Place(Point{ 1.0 * finding.xMin, 1.0 * finding.yMin });
  const Point to = overview.Place(Point{ 1.0 * finding.xMax, 1.0 * finding.yMax });
  record["box"] = { from.x, from.y, to.x, to.y };
  record["calcifications"] = finding.calcifications.size();
  record.erase("features");
}
} // namespace

void
WriteReportPart(const std::filesystem::path & path,
                const Mammogram &             mammogram,
                const Analysis &              analysis,
                const std::string &           resultJson)
{
  const Pixels      image = ViewOf(std::as_const(*mammogram.image));
  const Spacing     spacing = SpacingMm(*mammogram.image, "The report");
  const Box         breast = analysis.breast.empty() ? image.Bounds() : BoundingBox(analysis.breast);
  const Box         box = Widened(breast, 3, spacing, image.Bounds());
  const Point       mm{ box.Width() * spacing.x, box.Height() * spacing.y };
  const double      scale = OverviewSide / std::max(mm.x, mm.y);
  const GreyPicture picture(
    image, spacing, box, static_cast<int>(std::ceil(mm.x * scale)), static_cast<int>(std::ceil(mm.y * scale)));
  const RunLengthMask tissue = picture.Tissue(analysis.visible);
  const Canvas        overview =
    picture.Draw(tissue, mammogram.display ? mammogram.display : picture.Stretch(tissue, 0.03, 0.997));

  nlohmann::json findings = nlohmann::json::parse(resultJson).at("findings");
  for (std::size_t index = 0; index < findings.size(); ++index)
  {
    AdaptFinding(findings[index], analysis.findings[index], picture);
    if (index < MostDetails)
    {
      findings[index]["detail"] = Detail(image, spacing, analysis.visible, analysis.findings[index]);
    }
  }
  nlohmann::json part{ { "picture", overview.JpegUrl() },
                       { "pixels", { overview.Width(), overview.Height() } },
                       { "mm", { mm.x, mm.y } },
                       { "mirrored",
                         { { "L", HangsMirrored(analysis.breast, breast, "L") },
                           { "R", HangsMirrored(analysis.breast, breast, "R") } } },
                       { "findings", findings } };
  if (const RunLengthMask arteries = analysis.Arteries(); !arteries.empty())
  {
    Canvas outlines(overview.Width(), overview.Height(), { 0, 0, 0 });
    picture.Outline(outlines, arteries, ArteryColour);
    part["arteries"] = { { "outlines", outlines.PngUrl() },
                         { "mm", analysis.burden.value_or(Burden()).arterialLengthMm } };
  }
  WriteFileAtomically(path, "document.currentScript.reportPart = " + part.dump() + ";\n");
}
} // namespace microcalc
