#include "scoring/Detections.h"

#include "microcalc/detail/ItkBridge.h"
#include "support/Paths.h"
#include "support/Text.h"
#include "table/Vocabulary.h"

#include <set>

namespace microcalc
{
namespace
{
class DetectionTable
{
public:
  explicit DetectionTable(const std::filesystem::path & path)
    : table(ReadTable(path, HeaderWords()))
    , image(RequireColumn(table, Column::Image))
    , m_Score(table.Find("score") || !table.Find("confidence") ? table.Require("score") : table.Require("confidence"))
  {
    const std::array corners{ Column::XMin, Column::YMin, Column::XMax, Column::YMax };
    const bool hasBoxes = std::ranges::all_of(corners, [&](Column one) { return FindColumn(table, one).has_value(); });
    if (!hasBoxes && !(FindColumn(table, Column::X) && FindColumn(table, Column::Y)))
    {
      throw Error(table.source + ": has neither x and y, nor x_min, y_min, x_max and y_max. Add those, in pixels.");
    }
    for (const Column column : hasBoxes ? corners : std::array{ Column::X, Column::Y, Column::X, Column::Y })
    {
      m_Corners.push_back(RequireColumn(table, column));
    }
  }

  /** Empty for a row that only says that its image has no detection. */
  std::optional<Finding>
  FindingOf(const Table::Row & row) const
  {
    const double        score = table.Number(row, m_Score);
    std::vector<double> at(m_Corners.size());
    std::transform(
      m_Corners.begin(), m_Corners.end(), at.begin(), [&](std::size_t column) { return table.Number(row, column); });
    if (std::isnan(score) && std::ranges::all_of(at, [](double value) { return std::isnan(value); }))
    {
      return std::nullopt;
    }
    if (std::isnan(score) || !std::ranges::all_of(at, [](double value) { return std::abs(value) < 1e6; }) ||
        at[0] > at[2] || at[1] > at[3])
    {
      throw Error(table.Where(row) +
                  ": lacks a score or a coordinate, or has a minimum above its maximum. Correct it.");
    }
    Finding finding;
    finding.centre = { (at[0] + at[2]) / 2, (at[1] + at[3]) / 2 };
    std::tie(finding.xMin, finding.yMin, finding.xMax, finding.yMax) =
      std::tuple(std::lround(at[0]), std::lround(at[1]), std::lround(at[2]), std::lround(at[3]));
    finding.confidence = score;
    const double malignancy = table.Find("malignancy") ? table.Number(row, table.Require("malignancy")) : score;
    finding.malignancy = std::isnan(malignancy) ? std::nullopt : std::optional(malignancy);
    return finding;
  }

  const Table       table;
  const std::size_t image;

private:
  static std::vector<std::string>
  HeaderWords()
  {
    std::vector<std::string> words = KnownColumnNames();
    words.emplace_back("score");
    return words;
  }

  std::size_t              m_Score;
  std::vector<std::size_t> m_Corners;
};

void
ReadGridOf(SavedCase & item, const ManifestRow & row, const ReadOptions & reading)
try
{
  const Image::Pointer image = row.Read(reading).image;
  item.result.width = BoundsOf(*image).Width();
  item.result.height = BoundsOf(*image).Height();
  item.result.spacing = PixelSpacing(*image);
}
catch (const Error & error)
{
  throw Error(row.where + ": " + error.what());
}
} // namespace

std::vector<SavedCase>
ReadDetections(const std::filesystem::path &    path,
               const std::vector<ManifestRow> & truth,
               const ReadOptions &              reading,
               unsigned                         threads)
{
  const DetectionTable     detections(path);
  const auto &             rows = detections.table.rows;
  std::vector<ManifestRow> named(rows.size());
  for (std::size_t index = 0; index < rows.size(); ++index)
  {
    named[index].image = rows[index].cells[detections.image];
    named[index].folder = path.parent_path();
  }
  const auto             matched = PlacesInTruth(named, truth);
  const auto &           images = matched.first;
  std::vector<SavedCase> cases(images.size());
  for (std::size_t index = 0; index < images.size(); ++index)
  {
    cases[index].name = cases[index].row.image = images[index].image;
  }

  std::set<std::string> strangers;
  double                lowest = 0;
  bool                  inPixels = rows.empty();
  for (std::size_t index = 0; index < rows.size(); ++index)
  {
    const auto finding = detections.FindingOf(rows[index]);
    inPixels = inPixels || !finding || finding->centre.x > 1 || finding->centre.y > 1;
    if (const auto place = matched.second[index]; !place)
    {
      strangers.insert(named[index].image);
    }
    else if (finding)
    {
      Analysis & analysis = cases[*place].result.analysis;
      analysis.findings.push_back(*finding);
      analysis.suspicion = std::max(analysis.suspicion, std::optional(finding->confidence));
      lowest = finding->confidence > 0 ? lowest : std::min(lowest, finding->confidence - 1);
    }
  }
  if (!inPixels)
  {
    throw Error(path.string() +
                ": no position is above 1, so they seem to be shares of the image. Give them in pixels.");
  }
  if (!rows.empty() && std::ranges::none_of(matched.second, [](auto & place) { return place.has_value(); }))
  {
    throw Error(path.string() + ": neither " + Cite(named.front().image) +
                " nor any other of its images is in the truth. Name them as the truth does.");
  }

  std::set<std::filesystem::path> located;
  for (const ManifestRow & row : truth)
  {
    located.insert(IsLocated(row) ? Identity(row.ImagePath()) : "");
  }
  Threads(threads).For(images.size(), [&](std::size_t index) {
    SavedCase & item = cases[index];
    item.result.analysis.suspicion = item.result.analysis.suspicion.value_or(lowest);
    if (located.contains(Identity(images[index].ImagePath())))
    {
      ReadGridOf(item, images[index], reading);
    }
    else if (const std::string & spacing = images[index].spacing; !spacing.empty() || reading.spacing)
    {
      item.result.spacing = spacing.empty() ? *reading.spacing : ParseSpacing(spacing);
    }
  });
  for (const std::string & image : strangers)
  {
    cases.emplace_back().row.image = image;
  }
  return cases;
}
} // namespace microcalc
