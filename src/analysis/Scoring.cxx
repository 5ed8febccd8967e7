#include "analysis/Scoring.h"

#include "microcalc/Features.h"
#include "microcalc/ItkBridge.h"
#include "microcalc/Model.h"
#include "microcalc/Table.h"
#include "support/Text.h"

namespace microcalc
{
namespace
{
constexpr std::size_t ReasonsGiven = 3;

/** Empty if the model applies. The settings play no part in a user's own outlines. */
std::string
WhyNotScored(const Model & model, const SegmentationSettings & settings, bool userOutlines, Spacing spacing)
{
  if (const SegmentationSettings fitted = SettingsOf(model);
      !userOutlines && DescribeMeasurement(fitted) != DescribeMeasurement(settings))
  {
    const bool methodDiffers = fitted.method != settings.method;
    return "Not scored: the model was fitted with " +
           (methodDiffers ? std::string("the ") + NameOf(fitted.method) + " method" : model.Measurement()) +
           ". Use that, or give a --model that was fitted with these settings.";
  }
  for (const double size : { spacing.x, spacing.y })
  {
    if (!model.HoldsAt(size))
    {
      const auto range = model.PixelRangeMm().value();
      return "Not scored: the pixel size is " + FormatFixed(size, 3) + " mm, and the model holds from " +
             FormatFixed(range[0], 3) + " to " + FormatFixed(range[1], 3) + " mm.";
    }
  }
  return {};
}

std::vector<double>
InputsOf(const Model & model, const std::vector<double> & features)
{
  std::vector<double> values;
  for (const std::string & name : model.Features())
  {
    values.push_back(features.at(FindFeature(FoldName(name)).value()));
  }
  return values;
}

bool
IsReversed(const Model & model)
{
  return model.Description().cancerClass != model.Description().positiveClass;
}

double
ProbabilityOfCancer(const Model & model, const std::vector<double> & features)
{
  const double positive = model.Predict(InputsOf(model, features));
  return IsReversed(model) ? 1 - positive : positive;
}

std::vector<Reason>
ReasonsForCancer(const Model & model, const std::vector<double> & features)
{
  std::vector<Reason> reasons = model.Explain(InputsOf(model, features), ReasonsGiven);
  for (Reason & reason : reasons)
  {
    reason = IsReversed(model) ? Reason{ reason.feature, reason.value, -reason.effect, reason.malignant, reason.benign }
                               : reason;
  }
  return reasons;
}
} // namespace

void
Score(Analysis & analysis, const std::vector<Cluster> & others, const Image & image, const AnalysisOptions & options)
{
  const auto        model = options.model ? options.model : EmbeddedModel();
  const Spacing     spacing = PixelSpacing(image);
  const std::string obstacle = WhyNotScored(*model, options.segmentation, analysis.outlines == UserOutlines, spacing);
  AddSentence(analysis.message, obstacle.empty() ? DescribeOtherOutlines(*model, analysis.outlines) : obstacle);
  if (!obstacle.empty())
  {
    return;
  }

  Threads(options.threads).For(analysis.findings.size(), [&](std::size_t index) {
    Finding & finding = analysis.findings[index];
    finding.malignancy = ProbabilityOfCancer(*model, finding.features);
    finding.reasons = ReasonsForCancer(*model, finding.features);
  });

  // The model has seen only true clusters, so its score holds to the extent that this is one.
  double suspicion = 0;
  for (const Finding & finding : analysis.findings)
  {
    suspicion = std::max(suspicion, *finding.malignancy * (analysis.marked ? 1 : finding.confidence));
  }
  for (const Cluster & other : others)
  {
    // One that could not raise it even if surely malignant need not be measured.
    if (other.confidence > suspicion)
    {
      const std::vector<double> features = MeasureFeatures(ViewOf(image), spacing, other.calcifications);
      suspicion = std::max(suspicion, other.confidence * ProbabilityOfCancer(*model, features));
    }
  }
  analysis.suspicion = suspicion;
}
} // namespace microcalc
