#include "Marking.h"
#include "Volume.h"

#include "results/Findings.h"
#include "results/InMemoryResults.h"
#include "results/ResultTables.h"
#include "io/Inspection.h"
#include "microcalc/detail/ItkBridge.h"
#include "options/AnalysisArguments.h"
#include "options/ReadingOptions.h"
#include "support/Files.h"
#include "support/Text.h"

#include <nlohmann/json.hpp>

#include <set>

namespace microcalc::slicer
{
namespace
{
/** The analyzed slices. Findings are numbered through all of them, in the labels, the points and the table alike. */
struct SliceCases : InMemoryResults
{
  std::vector<int> slices;

  template <typename TVisit>
  void
  ForEachFinding(const TVisit & visit) const
  {
    std::size_t number = 0;
    for (std::size_t index = 0; index < cases.size(); ++index)
    {
      for (const Finding & finding : results[index].analysis.findings)
      {
        visit(finding, ++number, slices[index]);
      }
    }
  }
};

std::vector<std::uint16_t>
Labels(const SliceCases & done, const Image & volume)
{
  std::vector<std::uint16_t> labels(volume.GetBufferedRegion().GetNumberOfPixels());
  done.ForEachFinding([&](const Finding & finding, std::size_t number, int slice) {
    for (const Run & run : PixelsOf(finding))
    {
      std::fill_n(&labels[volume.ComputeOffset({ { run.begin, run.y, slice } })], run.end - run.begin, number);
    }
  });
  return labels;
}

Table
FindingsTable(const SliceCases & done)
{
  Table table = done.Tabulate(ClustersTable);
  table.columns.insert(table.columns.begin() + 2, { "slice", "label_value" });
  done.ForEachFinding([&](const Finding &, std::size_t number, int slice) {
    auto & cells = table.rows[number - 1].cells;
    cells.insert(cells.begin() + 2, { std::to_string(slice), std::to_string(number) });
  });
  return table;
}

/** Without one, Slicer loads every column as text. */
Table
SchemaOf(const Table & table)
{
  Table schema({ "columnName", "type", "nullValue" });
  for (const std::string & name : table.columns)
  {
    const bool text = IsOneOf(name,
                              { "case",
                                "other_views",
                                "form",
                                "distribution",
                                "reasons",
                                "outlines",
                                "other_clusters",
                                "depth",
                                "quadrant",
                                "image",
                                "patient",
                                "study",
                                "side",
                                "view",
                                "measurement" });
    const bool whole =
      IsOneOf(name, { "cluster", "slice", "label_value", "x_min", "y_min", "x_max", "y_max", "calcifications" });
    schema.Add({ name, text ? "string" : (whole ? "int" : "double"), text || whole ? "" : "nan" });
  }
  return schema;
}

std::string
Markups(const SliceCases & done, const Image & volume)
{
  auto points = nlohmann::ordered_json::array();
  done.ForEachFinding([&](const Finding & finding, std::size_t number, int slice) {
    const std::array<double, 3> index{ finding.centre.x, finding.centre.y, 1.0 * slice };
    Image::PointType            at;
    volume.TransformContinuousIndexToPhysicalPoint(itk::ContinuousIndex<double, 3>(index.data()), at);
    points.push_back({ { "label", "Finding " + std::to_string(number) },
                       { "description", DescribeScores(finding) + ". " + ResearchNotice },
                       { "position", { at[0], at[1], at[2] } },
                       { "locked", true } });
  });
  const nlohmann::ordered_json markup{ { "type", "Fiducial" },
                                       { "coordinateSystem", "LPS" },
                                       { "controlPoints", points } };
  // Slicer reads the version of the format from this address.
  const char * const schema = "https://raw.githubusercontent.com/slicer/slicer/master/Modules/Loadable/Markups/"
                              "Resources/Schema/markups-schema-v1.0.0.json#";
  return nlohmann::ordered_json{ { "@schema", schema }, { "markups", nlohmann::ordered_json::array({ markup }) } }.dump(
    2);
}

std::string
ReturnParameters(const SliceCases & done)
{
  std::size_t           count = 0;
  std::optional<double> malignancy;
  std::optional<double> suspicion;
  std::set<std::string> messages;
  for (const CaseResult & result : done.results)
  {
    const Analysis & analysis = result.analysis;
    count += analysis.findings.size();
    malignancy = std::max(malignancy, CaseSummary(result).Malignancy());
    suspicion = std::max(suspicion, analysis.suspicion);
    messages.insert(analysis.message);
  }
  return "cluster_count = " + std::to_string(count) + "\nmalignancy = " + FormatNumber(malignancy) +
         "\nsuspicion = " + FormatNumber(suspicion) + "\nmessage = " +
         std::string(Trim(JoinWords({ messages.begin(), messages.end() }, " ") + " " + ResearchNotice)) + "\n";
}

void
RunAnalysis(const cli::Arguments & arguments)
{
  AnalysisOptions      options = cli::ParseAnalysis(arguments);
  const Image::Pointer volume = ReadVolume(arguments.operands[0]);
  RequireViews(*volume);
  const auto slices = SlicesOf(*volume, arguments, true);
  const auto marked = MarkedPixels(*volume, arguments);
  SliceCases done;
  for (std::size_t z = 0; z < slices.size(); ++z)
  {
    ReportProgress((z + 0.5) / (slices.size() + 1));
    if (!marked || !(*marked)[z].empty())
    {
      const Mammogram & slice = slices[z];
      options.roi = marked ? MaskOf((*marked)[z], *slice.image) : nullptr;
      const std::string view = slice.side + slice.view;
      const std::string name = "slice-" + std::to_string(z) + (view.empty() ? "" : "-") + view;
      NamingFile(name, [&] { done.Add(name, slice, options); });
      done.slices.push_back(static_cast<int>(z));
    }
  }
  if (arguments.Has("output-labels"))
  {
    WriteVolume(arguments.Text("output-labels"), Labels(done, *volume), *volume);
  }
  if (arguments.Has("output-table"))
  {
    std::filesystem::path path = arguments.Text("output-table");
    const Table           table = FindingsTable(done);
    WriteTable(path, table);
    WriteTable(path.replace_extension(".schema.csv"), SchemaOf(table));
  }
  if (arguments.Has("output-points"))
  {
    WriteFileAtomically(arguments.Text("output-points"), Markups(done, *volume));
  }
  if (arguments.Has("returnparameterfile"))
  {
    WriteFileAtomically(arguments.Text("returnparameterfile"), ReturnParameters(done));
  }
}
} // namespace

Module
AnalyzeModule()
{
  Module     module{ "analyze",
                     "Find calcification clusters, describe them and score them",
                     VolumeParameters(false),
                     cli::Join({ cli::AnalysisArguments(), { cli::PolarityOption() } }),
                     RunAnalysis };
  const auto marking = MarkingParameters();
  module.parameters.insert(module.parameters.end(), marking.begin(), marking.end());
  // The scores are strings, since a number could not be left empty.
  module.parameters.insert(
    module.parameters.end(),
    { { "image",
        R"(type="label" reference="volume")",
        "output-labels",
        "Calcifications",
        "A segment for each finding.",
        "output" },
      { "table", R"(fileExtensions=".csv")", "output-table", "Table", "A row for each finding.", "output" },
      { "pointfile",
        R"(fileExtensions=".mrk.json" coordinateSystem="lps" multiple="true" reference="volume")",
        "output-points",
        "Points",
        "The centre of each finding.",
        "output" },
      { "integer", "", "cluster-count", "Findings", "In all slices.", "output" },
      { "string", "", "malignancy", "Malignancy", "The highest of the findings, from 0 to 1.", "output" },
      { "string", "", "suspicion", "Suspicion", "The highest of the slices, from 0 to 1.", "output" },
      { "string", "", "message", "Notes", "Why scores are missing, and what was inverted or left out.", "output" } });
  return module;
}
} // namespace microcalc::slicer
