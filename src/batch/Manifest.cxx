#include "microcalc/Manifest.h"

#include "microcalc/Table.h"
#include "support/Paths.h"
#include "support/Text.h"
#include "table/Numbers.h"

namespace microcalc
{
std::string
SideNamed(const std::string & text)
{
  const std::string word = FoldName(text);
  if (word == "l" || word == "left")
  {
    return "L";
  }
  return word == "r" || word == "right" ? "R" : text;
}

std::filesystem::path
ManifestRow::ImagePath() const
{
  return ResolvePath(folder, image);
}

std::optional<Roi>
ManifestRow::Region() const
{
  return roi.empty() ? std::nullopt : std::optional(ParseRoi(roi, folder));
}

Mammogram
ManifestRow::Read(ReadOptions options) const
{
  if (spacing.empty())
  {
    return ReadMammogram(ImagePath(), options);
  }
  options.spacing = ParseSpacing(spacing);
  options.overrideSpacing = true;
  Mammogram mammogram = ReadMammogram(ImagePath(), options);
  mammogram.spacingRule = "manifest";
  return mammogram;
}

bool
IsManifest(const std::filesystem::path & path)
{
  return IsOneOf(Lower(path.extension().string()), { ".csv", ".tsv" });
}

std::vector<ManifestRow>
ReadManifest(const std::filesystem::path & path)
{
  const Table table = ReadTable(path, { "image" });
  table.Require("image");
  if (table.rows.empty())
  {
    throw Error(path.string() + ": lists no images. Add a row for each under the header.");
  }
  std::vector<ManifestRow> rows;
  for (const Table::Row & cells : table.rows)
  {
    const auto stated = [&](const char * column) {
      const std::string & cell = table.Text(cells, column);
      return IsMissingValue(cell) ? "" : cell;
    };
    ManifestRow & row = rows.emplace_back();
    row.where = table.Where(cells);
    row.folder = path.parent_path();
    row.image = table.Text(cells, "image");
    row.spacing = stated("spacing");
    row.roi = stated("roi");
    row.mask = stated("mask");
    row.label = Lower(stated("label"));
    row.patient = stated("patient");
    row.lesion = stated("lesion");
    row.study = stated("study");
    row.side = SideNamed(stated("side"));
    row.view = stated("view");
    for (std::size_t column = 0; column < table.columns.size(); ++column)
    {
      const std::string name = FoldName(table.columns[column]);
      if (IsOneOf(name, { "spacing", "roi", "mask", "label", "lesion" }))
      {
        row.passedThrough.emplace_back(name, name == "label" ? row.label : cells.cells[column]);
      }
      else if (!IsOneOf(name, { "", "image", "patient", "study", "side", "view" }))
      {
        row.passedThrough.emplace_back(table.columns[column], cells.cells[column]);
      }
    }
  }
  return rows;
}

std::vector<std::string>
BreastOf(const ManifestRow & row)
{
  const bool known = !row.side.empty() && !(row.patient.empty() && row.study.empty());
  return { row.patient, row.study, row.side, known ? "" : row.ImagePath().string() };
}

bool
IsKnownLabel(const std::string & label)
{
  return IsOneOf(label, { "", "normal", "benign", "malignant" });
}

const std::string &
WorseLabel(const std::string & a, const std::string & b)
{
  for (const char * label : { "malignant", "benign", "normal" })
  {
    if (a == label || b == label)
    {
      return a == label ? a : b;
    }
  }
  return a.empty() ? b : a;
}
} // namespace microcalc
