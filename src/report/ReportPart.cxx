#include "report/Report.h"

#include "microcalc/detail/ItkBridge.h"
#include "preview/GreyPicture.h"
#include "support/Files.h"

#include <nlohmann/json.hpp>
#include <sstream>

namespace microcalc
{
namespace
{
constexpr int OverviewSide = 900;
constexpr int OverviewQuality = 90;
/** Any lower, and JPEG smooths the grain that faint calcium is judged against. */
constexpr int SourceQuality = 97;
/** The less suspicious findings beyond these are shown in the overview alone. */
constexpr std::size_t MostDetails = 30;
constexpr double      DetailMarginMm = 7;

/** Whether a view must be mirrored to hang with the chest wall towards the other breast. */
bool
HangsMirrored(const RunLengthMask & breast, const Box & box, const std::string & side)
{
  const int  strip = std::max(1, box.Width() / 10);
  const auto left = static_cast<double>(Area(Clipped(breast, { box.left, box.top, box.left + strip, box.bottom })));
  const auto right = static_cast<double>(Area(Clipped(breast, { box.right - strip, box.top, box.right, box.bottom })));
  return (side == "R" && left > 1.3 * right) || (side == "L" && right > 1.3 * left);
}

/** At the source's resolution, with all the greys of some calcium, or else of the tissue, for the page to window. */
nlohmann::json
SourceLayer(const Mammogram & mammogram, const Analysis & analysis, const Box & box, const RunLengthMask & calcium = {})
{
  const GreyPicture   picture(ViewOf(std::as_const(*mammogram.image)), PixelSpacing(*mammogram.image), box);
  const RunLengthMask tissue = picture.Tissue(analysis.visible);
  const DisplayCurve  curve =
    calcium.empty() ? picture.Stretch(tissue, 0.01, 0.9999) : picture.StretchAround(calcium, tissue);
  return { { "picture", picture.Draw(tissue, curve).JpegUrl(SourceQuality) }, { "extent", picture.Extent() } };
}

Box
BoxOfBreast(const Mammogram & mammogram, const Analysis & analysis)
{
  const Box bounds = BoundsOf(*mammogram.image);
  const Box breast = analysis.visible.empty() ? bounds : BoundingBox(analysis.visible);
  return Widened(breast, 2, SpacingMm(*mammogram.image, "The report"), bounds);
}

/** An SVG path along the edge of a shape, a little clear of it. */
std::string
OutlinePath(const RunLengthMask & pixels, Spacing spacing)
{
  const RunLengthMask shape = Dilated(pixels, std::max(1.5, 0.15 / spacing.x), std::max(1.5, 0.15 / spacing.y));
  std::ostringstream  path;
  path.imbue(std::locale::classic());
  for (const Run & run : shape)
  {
    path << 'M' << run.begin << ' ' << run.y << "v1m" << run.end - run.begin << " 0v-1";
  }
  for (const int side : { 0, 1 })
  {
    for (const Run & run : Difference(shape, Shifted(shape, 0, 1 - 2 * side)))
    {
      path << 'M' << run.begin << ' ' << run.y + side << 'h' << run.end - run.begin;
    }
  }
  return path.str();
}

/** The findings and then the candidates of result.json, less what the page does not show, and with their pictures. */
nlohmann::json
ShownFindings(const nlohmann::json & result, const Mammogram & mammogram, const Analysis & analysis)
{
  const Spacing                               spacing = PixelSpacing(*mammogram.image);
  const std::size_t                           reported = analysis.findings.size();
  nlohmann::json                              records = result.at("findings");
  std::vector<std::pair<double, std::size_t>> ranks;
  records.insert(records.end(), result.at("candidates").begin(), result.at("candidates").end());
  const auto findingAt = [&](std::size_t index) -> const Finding & {
    return index < reported ? analysis.findings[index] : analysis.candidates[index - reported];
  };
  for (std::size_t index = 0; index < records.size(); ++index)
  {
    const Finding & finding = findingAt(index);
    records[index]["calcifications"] = finding.calcifications.size();
    records[index]["outline"] = OutlinePath(PixelsOf(finding), spacing);
    records[index].erase("features");
    ranks.emplace_back(-finding.confidence * finding.malignancy.value_or(1), index);
  }
  std::ranges::sort(ranks);
  ranks.resize(std::min(ranks.size(), MostDetails));
  for (const auto & [rank, index] : ranks)
  {
    const Box box = Widened(BoxOf(findingAt(index)), DetailMarginMm, spacing, BoundsOf(*mammogram.image));
    records[index]["detail"] = SourceLayer(mammogram, analysis, box, PixelsOf(findingAt(index)));
  }
  return records;
}

void
WritePart(const std::filesystem::path & path, const nlohmann::json & part)
{
  WriteFileAtomically(path, "document.currentScript.reportPart = " + part.dump() + ";\n");
}
} // namespace

void
WriteReportPart(const std::filesystem::path & path,
                const Mammogram &             mammogram,
                const Analysis &              analysis,
                const std::string &           resultJson)
{
  const Pixels      image = ViewOf(std::as_const(*mammogram.image));
  const Spacing     spacing = PixelSpacing(*mammogram.image);
  const Box         box = BoxOfBreast(mammogram, analysis);
  const Point       mm{ box.Width() * spacing.x, box.Height() * spacing.y };
  const double      scale = OverviewSide / std::max(mm.x, mm.y);
  const GreyPicture picture(
    image, spacing, box, static_cast<int>(std::ceil(mm.x * scale)), static_cast<int>(std::ceil(mm.y * scale)));
  const RunLengthMask  tissue = picture.Tissue(analysis.visible);
  const DisplayCurve   curve = mammogram.display ? mammogram.display : picture.Stretch(tissue, 0.03, 0.997);
  const nlohmann::json result = nlohmann::json::parse(resultJson);
  const Box            breast = analysis.breast.empty() ? image.Bounds() : BoundingBox(analysis.breast);
  WritePart(path,
            { { "picture", picture.Draw(tissue, curve).JpegUrl(OverviewQuality) },
              { "extent", picture.Extent() },
              { "size", { image.width, image.height } },
              { "spacing", { spacing.x, spacing.y } },
              { "mirrored",
                { { "L", HangsMirrored(analysis.breast, breast, "L") },
                  { "R", HangsMirrored(analysis.breast, breast, "R") } } },
              { "anatomy", result.at("anatomy") },
              { "arteries", OutlinePath(analysis.Arteries(), spacing) },
              { "arterial_mm", analysis.burden.value_or(Burden()).arterialLengthMm },
              { "findings", ShownFindings(result, mammogram, analysis) } });
}

void
WriteReviewPart(const std::filesystem::path & path, const Mammogram & mammogram, const Analysis & analysis)
{
  WritePart(path, SourceLayer(mammogram, analysis, BoxOfBreast(mammogram, analysis)));
}
} // namespace microcalc
