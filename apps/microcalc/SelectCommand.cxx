#include "LearningOptions.h"
#include "Progress.h"

#include "learning/Selection.h"

#include <algorithm>
#include <iostream>

namespace microcalc::cli
{
namespace
{
/** The lists that are selected from separately. */
std::vector<Names>
SelectionPools(const Arguments & arguments, const Examples & examples)
{
  if (!arguments.Has("by-group"))
  {
    return { ChosenFeatures(arguments, examples, nullptr) };
  }
  if (arguments.Has("features"))
  {
    throw UsageError("give --by-group or --features, not both");
  }
  return { ExpandFeatureName("size"), ExpandFeatureName("shape"), ExpandFeatureName("texture") };
}

std::size_t
PrintCommon(const std::vector<Examples> & tables, const Names & features)
{
  std::vector<Dataset> sets;
  sets.reserve(tables.size());
  for (const Examples & examples : tables)
  {
    sets.push_back(examples.Take(features));
  }
  const Names chosen = Pick(features, SelectCommonFeatures(sets));
  for (const std::string & name : chosen)
  {
    std::cout << name << '\n';
  }
  return chosen.size();
}

std::size_t
PrintFrequencies(const Arguments & arguments, const Examples & examples, const Names & features)
{
  const Dataset            data = examples.Take(features);
  const std::vector<Split> splits = ChosenDesign(arguments, examples, 1).front();
  std::vector<Indices>     selections(splits.size());
  Progress                 progress(arguments, "Selecting");
  Threads(arguments.Jobs(), progress.Observer()).For(splits.size(), [&](std::size_t fold) {
    selections[fold] = SelectFeatures(data.WithRows(splits[fold].training));
  });
  progress.Clear();

  const Indices counts = CountSelections(selections, features.size());
  const Indices order = MostSelected(counts);
  for (const std::size_t column : order)
  {
    std::cout << features[column] << '\t' << counts[column] << '/' << splits.size() << '\n';
  }
  return order.size();
}

int
RunSelect(const Arguments & arguments)
{
  if (arguments.Has("folds") && arguments.operands.size() > 1)
  {
    throw UsageError("--folds takes one table");
  }
  std::vector<Examples> tables;
  tables.reserve(arguments.operands.size());
  for (const std::string & path : arguments.operands)
  {
    tables.push_back(ReadExamples(arguments, path));
  }
  std::size_t printed = 0;
  for (const Names & features : SelectionPools(arguments, tables[0]))
  {
    printed +=
      arguments.Has("folds") ? PrintFrequencies(arguments, tables[0], features) : PrintCommon(tables, features);
  }
  if (printed == 0)
  {
    std::cerr << (tables.size() > 1 ? "No feature is selected from every table.\n"
                                    : "No feature is selected: none has a cut that tells the classes apart.\n");
  }
  return ExitSuccess;
}

const Registration selectRegistration(
  { "select",
    "TABLE...",
    "Select features by their correlation with the class",
    "Prints a name per line, by CFS with a best-first search, as in Weka. With several tables, prints\n"
    "those selected from all of them. The choice has seen every label, so it flatters an evaluation on\n"
    "the same rows: 'evaluate --select' chooses inside each training fold.",
    "microcalc select unenhanced.csv enhanced.csv",
    Join({ TableOptions(),
           { { "by-group", "", "select within the paper's size, shape and texture features separately" },
             { "folds", "N|loo", "select in each training fold, and print how often each feature is chosen" } } }),
    RunSelect });
} // namespace
} // namespace microcalc::cli
