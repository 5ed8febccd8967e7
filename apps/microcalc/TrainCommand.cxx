#include "LearningOptions.h"
#include "Outputs.h"
#include "Progress.h"

#include "learning/Explanation.h"
#include "microcalc/Error.h"
#include "microcalc/Model.h"
#include "support/Files.h"
#include "support/Text.h"

#include <algorithm>

namespace microcalc::cli
{
namespace
{
using PixelRange = std::optional<std::array<double, 2>>;

PixelRange
GivenPixelRange(const Arguments & arguments)
{
  const Names  ends = arguments.List("pixel-range");
  const double least = ends.size() == 2 ? ParseNumber(ends[0]).value_or(0) : 0;
  const double most = ends.size() == 2 ? ParseNumber(ends[1]).value_or(0) : 0;
  if (least <= 0 || most < least || least >= SpacingLimitMm)
  {
    throw UsageError("--pixel-range takes millimetres, such as 0.04,0.1, not " + Cite(arguments.Text("pixel-range")));
  }
  return { { least, most } };
}

PixelRange
PixelRangeAround(const Table & table)
{
  Values sizes;
  for (const Table::Row & row : table.rows)
  {
    const Values own = PixelSizesOf(table, row);
    sizes.insert(sizes.end(), own.begin(), own.end());
  }
  if (sizes.empty())
  {
    return {};
  }
  // Rounded, so that 0.7 times 0.05 is 0.035.
  const auto tidy = [](double size) { return std::max(1e-9, ParseNumber(FormatFixed(size, 9)).value_or(size)); };
  const auto [least, most] = std::minmax_element(sizes.begin(), sizes.end());
  return { { tidy(0.7 * *least), tidy(1.5 * *most) } };
}

int
RunTrain(const Arguments & arguments)
{
  const std::string & output = arguments.Text("output");
  ProtectInputs(output, arguments.operands);
  ProtectAllButModels(output);
  const LearnerList learners = ChosenLearners(arguments);
  if (learners.size() != 1)
  {
    throw UsageError("--learner takes one name here");
  }
  const PixelRange given = arguments.Has("pixel-range") ? GivenPixelRange(arguments) : PixelRange();
  const Examples   examples = ReadExamples(arguments, arguments.operands[0]);

  ModelDescription description;
  description.learner = learners[0]->name;
  description.features = ChosenFeatures(arguments, examples, learners[0]);
  description.positiveClass = examples.positiveClass;
  description.cancerClass = examples.cancerClass;
  description.outlines = OutlinesOf(examples.table);
  description.measurement = MeasurementOf(examples.table);
  description.pixelRangeMm = given ? given : PixelRangeAround(examples.table);
  const Dataset data = examples.Take(description.features);
  description.ranges = RangesOf(data);
  description.training = { std::filesystem::path(examples.table.source).filename().string(),
                           data.Size(),
                           data.GroupCount(),
                           data.Positives(),
                           data.Size() - data.Positives(),
                           Checksum(data),
                           arguments.TextOrEmpty("note") };

  Progress          progress(arguments, "Fitting");
  Training          training(data, Threads(arguments.Jobs(), progress.Observer()));
  const std::string bytes = Model(description, learners[0]->Fit(training)).Bytes();
  progress.Clear();
  if (bytes.size() > MaxModelBytes)
  {
    throw Error(output + ": would be past the limit of " + std::to_string(MaxModelBytes / 1'000'000) +
                " MB. Use fewer rows or features, or another learner.");
  }
  WriteFileAtomically(output, bytes);
  arguments.Note("Wrote " + output + ". 'microcalc evaluate' tells how well this learner does on unseen patients.");
  return ExitSuccess;
}

const Registration trainRegistration(
  { "train",
    "TABLE",
    "Fit a classifier to a table of features",
    "TABLE is a CSV or ARFF with a 'label' column. The same table always gives the same model file." +
      DescribeLearners(),
    "microcalc train features.csv --learner stack --features paper -o site.model",
    Join({ { { "output,o", "MODEL", "the model file to write" }, { "learner", "NAME", "one of the above", "default" } },
           TableOptions(),
           { { "pixel-range",
               "MIN,MAX",
               "pixel sizes in mm to which the model applies (default: 0.7 times the table's least to 1.5 times its "
               "greatest)" },
             { "note", "TEXT", "kept in the model, such as the credit for the data" } } }),
    RunTrain });
} // namespace
} // namespace microcalc::cli
