#include "batch/ResultTables.h"

#include "io/Text.h"

#include <map>
#include <numeric>

namespace microcalc
{
namespace
{
using Cells = std::vector<std::string>;

/** The manifests' own columns, after ours. One whose name we use too gets "manifest_" before it. */
class PassedColumns
{
public:
  PassedColumns(const std::vector<Case> & cases, Table & table, std::initializer_list<std::string_view> except = {})
  {
    for (const Case & item : cases)
    {
      for (const auto & [name, cell] : item.row.passedThrough)
      {
        if (!text::IsOneOf(name, except) && m_Places.emplace(FoldName(name), table.columns.size()).second)
        {
          std::string free = name;
          while (table.Find(free))
          {
            free.insert(0, "manifest_");
          }
          table.columns.push_back(free);
        }
      }
    }
  }

  void
  Fill(const Case & item, Table::Row & row) const
  {
    for (const auto & [name, cell] : item.row.passedThrough)
    {
      if (const auto place = m_Places.find(FoldName(name)); place != m_Places.end())
      {
        row.cells[place->second] = cell;
      }
    }
  }

private:
  std::map<std::string, std::size_t> m_Places;
};

template <typename TVisit>
void
ForEachFinding(const std::vector<Case> & cases, const TVisit & visit)
{
  for (const Case & item : cases)
  {
    for (std::size_t index = 0; item.result && index < item.result->analysis.findings.size(); ++index)
    {
      visit(item, item.result->analysis.findings[index], std::to_string(index + 1));
    }
  }
}

Table
TableWithFeatures(Cells columns, FeatureSet set)
{
  const Cells names = FeatureNames(set);
  columns.insert(columns.end(), names.begin(), names.end());
  return Table(std::move(columns));
}

/** The paper's features come first in the full set, so either set is the start of a finding's. */
Cells
CellsWithFeatures(Cells cells, const Finding & finding, std::size_t count)
{
  std::transform(finding.features.begin(),
                 finding.features.begin() + count,
                 std::back_inserter(cells),
                 [](double value) { return FormatNumber(value); });
  return cells;
}

/** Only a marked finding is known to be the manifest's lesion. */
std::string
LesionOf(const Case & item)
{
  return item.IsMarked() ? item.row.lesion : "";
}
} // namespace

std::optional<double>
HighestMalignancy(const Analysis & analysis)
{
  std::optional<double> highest;
  for (const Finding & finding : analysis.findings)
  {
    highest = std::max(highest, finding.malignancy);
  }
  return highest;
}

Table
CasesTable(const std::vector<Case> & cases)
{
  Table               table({ "case",
                              "image",
                              "status",
                              "message",
                              "patient",
                              "study",
                              "side",
                              "view",
                              "spacing_x_mm",
                              "spacing_y_mm",
                              "clusters",
                              "malignancy",
                              "suspicion",
                              "analysis_mode",
                              "spacing_rule",
                              "width_px",
                              "height_px" });
  const PassedColumns passed(cases, table);
  for (const Case & item : cases)
  {
    const ManifestRow & row = item.row;
    const char * status = item.status == Status::Ok ? "ok" : item.status == Status::Skipped ? "skipped" : "failed";
    Cells        cells{ item.name, row.image, status, item.message, row.patient, row.study, row.side, row.view };
    if (const auto & result = item.result)
    {
      cells.insert(cells.end(),
                   { FormatNumber(result->spacing.x),
                     FormatNumber(result->spacing.y),
                     std::to_string(result->analysis.findings.size()),
                     FormatNumber(HighestMalignancy(result->analysis)),
                     FormatNumber(result->analysis.suspicion),
                     item.Mode(),
                     result->spacingRule,
                     std::to_string(result->width),
                     std::to_string(result->height) });
    }
    table.Add(std::move(cells));
    passed.Fill(item, table.rows.back());
  }
  return table;
}

Table
BreastsTable(const std::vector<Case> & cases)
{
  std::vector<std::vector<const Case *>> breasts;
  std::map<Cells, std::size_t>           places;
  for (const Case & item : cases)
  {
    // A breast whose images all failed keeps its row, unless nothing says that it is one.
    if (item.result || (item.status == Status::Failed && !item.row.side.empty()))
    {
      const std::size_t place = places.emplace(BreastOf(item.row), places.size()).first->second;
      breasts.resize(places.size());
      breasts[place].push_back(&item);
    }
  }
  Table table({ "patient", "study", "side", "suspicion", "label", "cases" });
  for (const auto & views : breasts)
  {
    std::optional<double> suspicion;
    std::string           label;
    std::string           names;
    for (const Case * item : views)
    {
      suspicion = std::max(suspicion, item->result ? item->result->analysis.suspicion : std::nullopt);
      label = WorseLabel(label, item->row.label);
      names += (names.empty() ? "" : " ") + item->name;
    }
    const ManifestRow & row = views.front()->row;
    table.Add({ row.patient, row.study, row.side, FormatNumber(suspicion), label, names });
  }
  return table;
}

Table
ClustersTable(const std::vector<Case> & cases)
{
  std::map<Cells, std::vector<double>> lesions;
  const auto                           viewsOf = [&](const Case & item) -> std::vector<double> & {
    return lesions[{ item.row.patient, item.row.lesion }];
  };
  ForEachFinding(cases, [&](const Case & item, const Finding & finding, const std::string &) {
    if (!LesionOf(item).empty() && finding.malignancy)
    {
      viewsOf(item).push_back(*finding.malignancy);
    }
  });

  const std::size_t count = FeatureNames().size();
  Table             table = TableWithFeatures({ "case",
                                                "cluster",
                                                "x",
                                                "y",
                                                "x_min",
                                                "y_min",
                                                "x_max",
                                                "y_max",
                                                "calcifications",
                                                "confidence",
                                                "malignancy",
                                                "lesion_malignancy" },
                                  FeatureSet::Full);
  ForEachFinding(cases, [&](const Case & item, const Finding & finding, const std::string & number) {
    std::optional<double> combined = finding.malignancy;
    if (const auto & views = viewsOf(item); !LesionOf(item).empty() && !views.empty())
    {
      combined = std::accumulate(views.begin(), views.end(), 0.0) / views.size();
    }
    table.Add(CellsWithFeatures({ item.name,
                                  number,
                                  FormatNumber(finding.centre.x),
                                  FormatNumber(finding.centre.y),
                                  std::to_string(finding.xMin),
                                  std::to_string(finding.yMin),
                                  std::to_string(finding.xMax),
                                  std::to_string(finding.yMax),
                                  std::to_string(finding.calcifications.size()),
                                  FormatNumber(finding.confidence),
                                  FormatNumber(finding.malignancy),
                                  FormatNumber(combined) },
                                finding,
                                count));
  });
  return table;
}

Table
CalcificationsTable(const std::vector<Case> & cases)
{
  Table table({ "case", "cluster", "x", "y", "area_mm2" });
  ForEachFinding(cases, [&](const Case & item, const Finding & finding, const std::string & number) {
    for (const Calcification & one : finding.calcifications)
    {
      table.Add(
        { item.name, number, FormatNumber(one.centre.x), FormatNumber(one.centre.y), FormatNumber(one.areaMm2) });
    }
  });
  return table;
}

Table
FeaturesTable(const std::vector<Case> & cases, const SegmentationSettings & settings, FeatureSet set, bool labelTop)
{
  const std::string   measurement = DescribeMeasurement(settings);
  const std::size_t   count = FeatureNames(set).size();
  Table               table = TableWithFeatures({ "patient",
                                                  "lesion",
                                                  "case",
                                                  "cluster",
                                                  "label",
                                                  "image",
                                                  "study",
                                                  "side",
                                                  "view",
                                                  "x",
                                                  "y",
                                                  "confidence",
                                                  "measurement",
                                                  "spacing_x_mm",
                                                  "spacing_y_mm" },
                                  set);
  const PassedColumns passed(cases, table, { "label", "lesion" });
  ForEachFinding(cases, [&](const Case & item, const Finding & finding, const std::string & number) {
    const ManifestRow & row = item.row;
    const bool          labelled = item.IsMarked() || (labelTop && number == "1");
    table.Add(CellsWithFeatures({ row.patient,
                                  LesionOf(item),
                                  item.name,
                                  number,
                                  labelled ? row.label : "",
                                  row.image,
                                  row.study,
                                  row.side,
                                  row.view,
                                  FormatNumber(finding.centre.x),
                                  FormatNumber(finding.centre.y),
                                  FormatNumber(finding.confidence),
                                  measurement,
                                  FormatNumber(item.result->spacing.x),
                                  FormatNumber(item.result->spacing.y) },
                                finding,
                                count));
    passed.Fill(item, table.rows.back());
  });
  return table;
}
} // namespace microcalc
