#include "options/AnalysisArguments.h"

#include "options/SegmentationOptions.h"

#include "microcalc/Error.h"
#include "microcalc/Model.h"
#include "microcalc/Table.h"

namespace microcalc::cli
{
Option
ModelOption()
{
  return { "model", "FILE", "score with a model from `train`; its segmentation settings become the defaults" };
}

Option
MinConfidenceOption()
{
  return { "min-confidence",
           "P",
           "report a search's clusters from this confidence; 0 lists every candidate",
           FormatNumber(DefaultMinConfidence),
           { 0, 1, 0.01 } };
}

Options
AnalysisArguments()
{
  return Join({ { ModelOption(), MinConfidenceOption() }, SegmentationOptions() });
}

AnalysisOptions
ParseAnalysis(const Arguments & arguments)
{
  AnalysisOptions options;
  if (arguments.Has("model"))
  {
    options.model = std::make_shared<const Model>(Model::Load(arguments.Text("model")));
    try
    {
      options.segmentation = SettingsOf(*options.model);
    }
    catch (const Error & error)
    {
      throw Error(arguments.Text("model") + ": " + error.what());
    }
  }
  options.segmentation = ParseSegmentation(arguments, options.segmentation);
  if (arguments.Has("min-confidence"))
  {
    options.minConfidence = arguments.Number("min-confidence", 0, 1);
  }
  options.threads = arguments.Jobs();
  return options;
}
} // namespace microcalc::cli
