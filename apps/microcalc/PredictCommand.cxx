#include "LearningOptions.h"
#include "Progress.h"

#include "microcalc/Analysis.h"
#include "microcalc/Model.h"

#include <algorithm>
#include <iostream>

namespace microcalc::cli
{
namespace
{
void
WarnOfPixelSizes(const Table & table, const Model & model)
{
  const auto range = model.PixelRangeMm();
  if (!range)
  {
    return;
  }
  const auto [least, most] = *range;
  const auto outside = [least = least, most = most](double size) { return size < least || size > most; };
  const auto count = std::count_if(table.rows.begin(), table.rows.end(), [&](const Table::Row & row) {
    const Values sizes = PixelSizesOf(table, row);
    return std::any_of(sizes.begin(), sizes.end(), outside);
  });
  if (count > 0)
  {
    std::cerr << table.source << ": " << count << " rows have pixels outside the model's range of " << least << " to "
              << most << " mm. Do not rely on their probabilities.\n";
  }
}

int
RunPredict(const Arguments & arguments)
{
  const std::string & output = arguments.Text("output");
  const ChosenModel   chosen = ChooseModel(arguments);
  const Model &       model = chosen.model;
  Table               table = ReadTable(arguments.operands[0], model.Features());
  RequireMeasurement(table, model.Measurement(), chosen.name);
  const std::vector<Values> rows = FeatureValues(table, model.Features());
  WarnOfPixelSizes(table, model);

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
    cells[column] = FormatNumber(model.Predict(rows[row]));
  });
  progress.Clear();
  WriteTable(output, table);
  arguments.Note("Wrote " + output + ": the probability of " + model.Description().positiveClass + " for " +
                 std::to_string(rows.size()) + " rows. " + ResearchNotice);
  return ExitSuccess;
}

const Registration predictRegistration(
  { "predict",
    "TABLE",
    "Apply a model to a table of features",
    "Writes the rows in order, with a 'probability' column for the positive class. A table that lacks\n"
    "one of the model's features, or was measured in another way, is refused.",
    "microcalc predict new-cases.csv --model site.model -o scored.csv",
    { { "output,o", "CSV", "the table to write" },
      { "model", "MODEL", "a file from 'train' (default: the embedded model)" } },
    RunPredict });
} // namespace
} // namespace microcalc::cli
