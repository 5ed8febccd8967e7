#include "microcalc/Analysis.h"
#include "microcalc/Error.h"
#include "microcalc/Features.h"
#include "microcalc/Model.h"
#include "microcalc/Table.h"
#include "support/Text.h"

namespace microcalc
{
namespace
{
/** Empty if the model applies. */
std::string
WhyNotScored(const Model & model, Spacing spacing)
{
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
    const std::size_t index = FindFeature(FoldName(name)).value();
    if (index >= features.size())
    {
      throw Error("a finding lacks the feature '" + name + "'. Measure the full set of features before scoring.");
    }
    values.push_back(features[index]);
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
  std::vector<Reason> reasons = model.Explain(InputsOf(model, features));
  for (Reason & reason : reasons)
  {
    if (IsReversed(model))
    {
      reason.effect = -reason.effect;
      std::swap(reason.benign, reason.malignant);
    }
  }
  return reasons;
}
} // namespace

std::string
ScoreFindings(const std::vector<Finding *> & findings,
              Spacing                        spacing,
              const Model &                  model,
              unsigned                       threads,
              bool                           withReasons)
{
  SettingsOf(model); // Refuses a model that is not for images.
  std::string obstacle = WhyNotScored(model, spacing);
  Threads(threads).For(findings.size(), [&](std::size_t index) {
    Finding &  finding = *findings[index];
    const bool scored = obstacle.empty() && !finding.calcifications.empty();
    finding.malignancy = scored ? std::optional(ProbabilityOfCancer(model, finding.features)) : std::nullopt;
    finding.reasons = scored && withReasons ? ReasonsForCancer(model, finding.features) : std::vector<Reason>();
  });
  return obstacle;
}
} // namespace microcalc
