#include "microcalc/Analysis.h"
#include "microcalc/Error.h"
#include "microcalc/Features.h"
#include "microcalc/Model.h"
#include "microcalc/Table.h"

#include <algorithm>
#include <map>
#include <sstream>

namespace microcalc
{
std::string
DescribeMeasurement(const SegmentationSettings & settings)
{
  std::ostringstream text;
  text << "method=" << NameOf(settings.method) << " weight=" << FormatNumber(settings.weight)
       << " levels=" << settings.levels;
  if (settings.Detector().usesTiles)
  {
    text << " tile=" << FormatNumber(settings.tile);
  }
  text << " rule=" << NameOf(settings.Rule())
       << (settings.blockPixels != 0 ? " block_pixels=" + FormatNumber(settings.blockPixels)
                                     : " block_mm=" + FormatNumber(settings.blockMm))
       << " min_objects=" << FormatNumber(settings.minObjects) << " revision=" << FeatureRevision;
  return text.str();
}

std::string
DescribeOtherOutlines(const Model & model, const std::string & outlines)
{
  const std::string & fitted = model.Description().outlines;
  if (outlines.contains(UserOutlines) && !fitted.contains(UserOutlines))
  {
    return "The outlines are the user's, and the model was fitted on the detector's, so its scores may be biased.";
  }
  if (fitted == UserOutlines && outlines != UserOutlines && !outlines.empty())
  {
    return "The outlines are the detector's, and the model was fitted on a user's, so its scores may be biased.";
  }
  return {};
}

SegmentationSettings
SettingsOf(const Model & model)
{
  std::map<std::string, std::string> fields;
  std::istringstream                 words(model.Measurement());
  for (std::string word; words >> word;)
  {
    fields[word.substr(0, word.find('='))] = word.substr(word.find('=') + 1);
  }
  const auto read = [&](const char * name, auto & value, double least, double most) {
    value = std::clamp(ParseNumber(fields[name]).value_or(value), least, most);
  };

  SegmentationSettings settings;
  settings.method = MethodNamed(fields["method"]);
  if (fields["rule"] != NameOf(settings.Rule()))
  {
    settings.rule = settings.Rule() == ClusterRule::Block ? ClusterRule::Sliding : ClusterRule::Block;
  }
  read("weight", settings.weight, 0, 100);
  read("levels", settings.levels, 1, 16);
  read("tile", settings.tile, 1, 1e6);
  read("block_mm", settings.blockMm, 0, 1000);
  read("block_pixels", settings.blockPixels, 0, 1e6);
  read("min_objects", settings.minObjects, 1, 1e6);

  const std::string refit = " Refit it: run 'microcalc features' on its images, and 'microcalc train' on that table.";
  if (model.Measurement().empty())
  {
    throw Error("the model's table had no 'measurement' column, so it cannot be applied to images." + refit);
  }
  if (model.Description().cancerClass.empty())
  {
    throw Error("the model gives the probability of '" + model.Description().positiveClass +
                "', which is not known to be that of cancer. Label its table benign and malignant, and run "
                "'microcalc train' on it again with no --positive.");
  }
  if (DescribeMeasurement(settings) != model.Measurement())
  {
    throw Error("the model's features were measured as '" + model.Measurement() +
                "', and this version measures revision " + std::to_string(FeatureRevision) + "." + refit);
  }

  const auto foreign = std::ranges::find_if(
    model.Features(), [&](const std::string & feature) { return !FindFeature(FoldName(feature)); });
  if (foreign != model.Features().end())
  {
    throw Error("the model uses '" + *foreign + "', which is not measured from images." + refit);
  }
  return settings;
}
} // namespace microcalc
