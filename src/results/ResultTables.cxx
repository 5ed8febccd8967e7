#include "results/ResultTables.h"

#include "results/Views.h"
#include "support/Text.h"
#include "microcalc/detail/MaskAlgebra.h"

#include <map>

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
        if (!IsOneOf(name, except) && m_Places.emplace(FoldName(name), table.columns.size()).second)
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
    m_Width = table.columns.size();
  }

  Cells
  Filled(const Case & item, Cells cells) const
  {
    cells.resize(m_Width);
    for (const auto & [name, cell] : item.row.passedThrough)
    {
      if (const auto place = m_Places.find(FoldName(name)); place != m_Places.end())
      {
        cells[place->second] = cell;
      }
    }
    return cells;
  }

  /** With only the cells that are the same for all of some cases. */
  Cells
  Agreed(const std::vector<const Case *> & cases, const Cells & own) const
  {
    Cells cells = Filled(*cases.front(), own);
    for (const Case * item : cases)
    {
      const Cells other = Filled(*item, own);
      std::transform(cells.begin(), cells.end(), other.begin(), cells.begin(), [](auto & a, auto & b) {
        return a == b ? a : std::string();
      });
    }
    return cells;
  }

private:
  std::map<std::string, std::size_t> m_Places;
  std::size_t                        m_Width;
};

/** Holds one result at a time. Findings count from 0. */
template <typename TVisit>
void
ForEachFinding(const FinishedRun & run, const TVisit & visit)
{
  for (const Case & item : run.cases)
  {
    if (item.summary && !item.summary->findings.empty())
    {
      const CaseResult result = run.resultOf(item);
      for (std::size_t index = 0; index < result.analysis.findings.size(); ++index)
      {
        visit(item, result, index);
      }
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

/** As --roi takes it. */
std::string
RoiText(const Box & box)
{
  return "box:" + JoinWords({ std::to_string(box.left),
                              std::to_string(box.top),
                              std::to_string(box.Width()),
                              std::to_string(box.Height()) },
                            ",");
}

Cells
WithBurdenColumns(Cells columns)
{
  for (const auto & field : BurdenFields)
  {
    columns.emplace_back(field.first);
  }
  return columns;
}

/** The greatest of each total, since the views of a breast show the same calcium. */
Cells
WithBurden(Cells cells, const std::vector<const Case *> & views)
{
  for (const auto & field : BurdenFields)
  {
    std::optional<double> greatest;
    for (const Case * item : views)
    {
      if (item->summary && item->summary->burden)
      {
        greatest = std::max(greatest.value_or(0), *item->summary->burden.*field.second);
      }
    }
    cells.push_back(FormatNumber(greatest));
  }
  return cells;
}

/** Those in findings, and if asked, then the others. */
void
ListCalcifications(const FinishedRun & run, bool all, const RowSink & add)
{
  add({ "case",
        "cluster",
        "x",
        "y",
        "area_mm2",
        "x_min",
        "y_min",
        "x_max",
        "y_max",
        "length_mm",
        "probability",
        "kind" });
  for (const Case & item : run.cases)
  {
    if (!item.summary || (item.summary->findings.empty() && !all))
    {
      continue;
    }
    const Analysis analysis = run.resultOf(item).analysis;
    for (std::size_t index = 0; index < analysis.findings.size() + (all ? 1 : 0); ++index)
    {
      const bool inFinding = index < analysis.findings.size();
      for (const Calcification & one : inFinding ? analysis.findings[index].calcifications : analysis.others)
      {
        const Box box = BoundingBox(one.pixels);
        add({ item.name,
              inFinding ? std::to_string(index + 1) : "",
              FormatNumber(one.centre.x),
              FormatNumber(one.centre.y),
              FormatNumber(one.areaMm2),
              std::to_string(box.left),
              std::to_string(box.top),
              std::to_string(box.right - 1),
              std::to_string(box.bottom - 1),
              FormatNumber(one.lengthMm),
              FormatNumber(one.probability),
              NameOf(one.kind) });
      }
    }
  }
}
} // namespace

void
CasesTable(const FinishedRun & run, const RowSink & add)
{
  Table table(
    WithBurdenColumns({ "case",      "image",         "status",           "message",      "patient",   "study",
                        "side",      "view",          "spacing_x_mm",     "spacing_y_mm", "clusters",  "malignancy",
                        "suspicion", "analysis_mode", "spacing_rule",     "width_px",     "height_px", "image_kind",
                        "outlines",  "suspicion_roi", "counts_for_breast" }));
  const Studies       studies(run.cases);
  const std::size_t   kindColumn = table.Require("image_kind");
  const PassedColumns passed(run.cases, table);
  add(table.columns);
  for (const Case & item : run.cases)
  {
    const ManifestRow & row = item.row;
    Cells cells{ item.name, row.image, NameOf(item.status), item.message, row.patient, row.study, row.side, row.view };
    if (const auto & result = item.summary)
    {
      cells.insert(cells.end(),
                   { FormatNumber(result->spacing.x),
                     FormatNumber(result->spacing.y),
                     std::to_string(result->findings.size()),
                     FormatNumber(result->Malignancy()),
                     FormatNumber(studies.Of(item).suspicion),
                     item.Mode(),
                     result->spacingRule,
                     std::to_string(result->width),
                     std::to_string(result->height) });
    }
    cells.resize(kindColumn);
    cells.insert(cells.end(), { item.kind ? NameOf(*item.kind) : "", item.summary ? item.summary->outlines : "" });
    const auto leading = studies.Of(item).leading;
    cells.push_back(leading ? RoiText(item.summary->At(*leading).box) : "");
    cells.emplace_back(item.summary ? (studies.Of(item).countsForBreast ? "yes" : "no") : "");
    add(passed.Filled(item, WithBurden(std::move(cells), { &item })));
  }
}

void
BreastsTable(const FinishedRun & run, const RowSink & add)
{
  Table               table(WithBurdenColumns({ "patient",
                                                "study",
                                                "side",
                                                "suspicion",
                                                "label",
                                                "cases",
                                                "failed_cases",
                                                "findings",
                                                "malignancy",
                                                "symmetry" }));
  const PassedColumns passed(run.cases, table, { "label", "roi", "mask", "candidates", "spacing" });
  const Studies       studies(run.cases);
  add(table.columns);
  for (const auto & all : GroupByBreast(run.cases))
  {
    const auto            views = CountedViews(all);
    std::optional<double> suspicion;
    std::optional<double> malignancy;
    std::size_t           findings = 0;
    std::size_t           failed = 0;
    std::string           label;
    Cells                 names;
    for (const Case * item : views)
    {
      suspicion = std::max(suspicion, studies.Of(*item).suspicion);
      malignancy = std::max(malignancy, item->summary ? item->summary->Malignancy() : std::nullopt);
      findings += item->summary ? item->summary->findings.size() : 0;
      failed += item->summary ? 0 : 1;
    }
    for (const Case * item : all)
    {
      label = WorseLabel(label, item->row.label);
      names.push_back(item->name);
    }
    const ManifestRow & row = views.front()->row;
    add(passed.Agreed(views,
                      WithBurden({ row.patient,
                                   row.study,
                                   row.side,
                                   FormatNumber(suspicion),
                                   label,
                                   JoinWords(names, " "),
                                   std::to_string(failed),
                                   failed < views.size() ? std::to_string(findings) : "",
                                   FormatNumber(malignancy),
                                   FormatNumber(studies.Of(*views.front()).symmetry) },
                                 views)));
  }
}

void
ClustersTable(const FinishedRun & run, const RowSink & add)
{
  const Studies     studies(run.cases);
  const std::size_t count = FeatureNames().size();
  add(TableWithFeatures({ "case",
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
                          "other_views",
                          "lesion_malignancy",
                          "form",
                          "distribution",
                          "outlines",
                          "other_clusters",
                          "size_mm",
                          "nipple_distance_mm",
                          "depth",
                          "quadrant",
                          "image",
                          "patient",
                          "study",
                          "side",
                          "view",
                          "measurement",
                          "spacing_x_mm",
                          "spacing_y_mm",
                          "reasons" },
                        FeatureSet::Full)
        .columns);
  ForEachFinding(run, [&](const Case & item, const CaseResult & result, std::size_t index) {
    const Finding &        finding = result.analysis.findings[index];
    const FindingInStudy & inStudy = studies.Of(item).findings[index];
    const auto &           location = finding.location;
    Cells                  views;
    Cells                  numbers;
    for (const auto & [other, place] : inStudy.others)
    {
      views.push_back(other->name);
      numbers.push_back(std::to_string(place + 1));
    }
    add(CellsWithFeatures({ item.name,
                            std::to_string(index + 1),
                            FormatNumber(finding.centre.x),
                            FormatNumber(finding.centre.y),
                            std::to_string(finding.xMin),
                            std::to_string(finding.yMin),
                            std::to_string(finding.xMax),
                            std::to_string(finding.yMax),
                            std::to_string(finding.calcifications.size()),
                            FormatNumber(finding.confidence),
                            FormatNumber(finding.malignancy),
                            JoinWords(views, " "),
                            FormatNumber(inStudy.malignancy),
                            finding.form,
                            finding.distribution,
                            item.summary->outlines,
                            JoinWords(numbers, " "),
                            FormatNumber(finding.sizeMm),
                            location ? FormatNumber(location->nippleDistanceMm) : "",
                            location ? location->depth : "",
                            inStudy.quadrant,
                            item.row.image,
                            item.row.patient,
                            item.row.study,
                            item.row.side,
                            item.row.view,
                            result.measurement,
                            FormatNumber(result.spacing.x),
                            FormatNumber(result.spacing.y),
                            JoinWords(Describe(finding.malignancy.value_or(0), finding.reasons), " | ") },
                          finding,
                          count));
  });
}

void
CalcificationsTable(const FinishedRun & run, const RowSink & add)
{
  ListCalcifications(run, false, add);
}

void
InventoryTable(const FinishedRun & run, const RowSink & add)
{
  ListCalcifications(run, true, add);
}

void
FeaturesTable(const FinishedRun &          run,
              const SegmentationSettings & settings,
              FeatureSet                   set,
              bool                         labelTop,
              const RowSink &              add)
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
                                                  "spacing_y_mm",
                                                  "outlines",
                                                  "patient_source" },
                                                set);
  const PassedColumns passed(run.cases, table, { "label", "lesion" });
  add(table.columns);
  ForEachFinding(run, [&](const Case & item, const CaseResult & result, std::size_t index) {
    const Finding &     finding = result.analysis.findings[index];
    const ManifestRow & row = item.row;
    const bool          labelled = item.IsMarked() || (labelTop && index == 0);
    add(passed.Filled(item,
                      CellsWithFeatures({ row.patient,
                                          item.IsMarked() ? row.lesion : "",
                                          item.name,
                                          std::to_string(index + 1),
                                          labelled ? row.label : "",
                                          row.image,
                                          row.study,
                                          row.side,
                                          row.view,
                                          FormatNumber(finding.centre.x),
                                          FormatNumber(finding.centre.y),
                                          FormatNumber(finding.confidence),
                                          measurement,
                                          FormatNumber(item.summary->spacing.x),
                                          FormatNumber(item.summary->spacing.y),
                                          item.summary->outlines,
                                          row.patient.empty() ? "" : (item.patientIsNumbered ? "header" : "manifest") },
                                        finding,
                                        count)));
  });
}
} // namespace microcalc
