#include "LearningOptions.h"
#include "Outputs.h"
#include "Progress.h"

#include "microcalc/Analysis.h"
#include "microcalc/Model.h"
#include "support/Text.h"

#include <algorithm>
#include <cmath>
#include <iostream>
#include <set>

namespace microcalc::cli
{
namespace
{
/** Empty if the model applies to the row. */
std::string
WhyNotPredicted(const Table & table, const Table::Row & row, const Values & values, const Model & model)
{
  if (std::ranges::all_of(values, [](double value) { return std::isnan(value); }))
  {
    return "all their features are missing";
  }
  if (HasNoCalcification(table, row))
  {
    return "they have no calcification";
  }
  const Values sizes = PixelSizesOf(table, row);
  if (!std::ranges::all_of(sizes, [&](double size) { return model.HoldsAt(size); }))
  {
    const auto range = model.PixelRangeMm().value();
    return "their pixels are outside the model's range of " + FormatNumber(range[0]) + " to " + FormatNumber(range[1]) +
           " mm";
  }
  return {};
}

int
RunPredict(const Arguments & arguments)
{
  const std::string & output = arguments.Text("output");
  const ChosenModel   chosen = ChooseModel(arguments);
  ProtectOtherTables(output, { "probability" }, "predict");
  const Model & model = chosen.model;
  Table         table = ReadFeatureTable(arguments.operands[0], model.Features());
  RequireMeasurement(table, chosen);
  const std::vector<Values> rows = FeatureValues(table, model.Features());
  Names                     obstacles;
  for (const Table::Row & row : table.rows)
  {
    obstacles.push_back(WhyNotPredicted(table, row, rows[obstacles.size()], model));
  }

  if (!table.Find("probability"))
  {
    table.columns.emplace_back("probability");
  }
  const std::size_t column = table.Require("probability");
  Progress          progress(arguments, "Predicting");
  Threads(arguments.Jobs(), progress.Observer()).For(rows.size(), [&](std::size_t row) {
    std::vector<std::string> & cells = table.rows[row].cells;
    cells.resize(table.columns.size());
    // The output has decimal points, and a mixture of marks would be ambiguous.
    for (std::size_t i = 0; table.hasDecimalCommas && i < rows[row].size(); ++i)
    {
      cells[table.Require(model.Features()[i])] = FormatNumber(rows[row][i]);
    }
    cells[column] = obstacles[row].empty() ? FormatNumber(model.Predict(rows[row])) : "";
  });
  progress.Clear();
  WriteTable(output, table);
  for (const std::string & why : std::set(obstacles.begin(), obstacles.end()))
  {
    if (!why.empty())
    {
      std::cerr << table.source << ": no probability for " << Counted(std::ranges::count(obstacles, why), "row") << ": "
                << why << ".\n";
    }
  }
  arguments.Note("Wrote " + output + ": the probability of " + model.Description().positiveClass + " for " +
                 std::to_string(rows.size()) + " rows. " + ResearchNotice);
  return ExitSuccess;
}

const Registration predictRegistration(
  { "predict",
    "TABLE",
    "Apply a model to a table of features",
    "Writes the rows in order, with a 'probability' column for the positive class. A table that lacks\n"
    "one of the model's features, or was measured in another way, is refused. A row with no\n"
    "calcification, or with pixels outside the model's range, gets no probability.",
    "microcalc predict new-cases.csv --model site.model -o scored.csv",
    { { "output,o", "CSV", "the table to write" },
      { "model", "MODEL", "a file from 'train' (default: the embedded model)" } },
    RunPredict });
} // namespace
} // namespace microcalc::cli
