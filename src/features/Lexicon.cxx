#include "microcalc/Features.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace microcalc
{
namespace
{
/** In the order of training/fit_words.py. */
constexpr std::array  FittedForms{ "pleomorphic", "amorphous", "fine linear or branching", "punctate", "rim",
                                   "vascular",    "coarse" };
constexpr std::size_t LinearForm = 2;
using FormLogits = std::array<double, FittedForms.size()>;

/** A multinomial logistic regression on tanh((feature - centre) / scale), which is 0 for a missing feature. */
struct FormModel
{
  struct Input
  {
    const char * feature;
    double       centre;
    double       scale;
    FormLogits   weights;
  };

  double             leastProbability;
  FormLogits         intercepts;
  std::vector<Input> inputs;
};

double
FeatureOf(const Finding & finding, const char * name)
{
  return finding.features.at(FindFeature(name).value());
}

std::string
FittedForm(const Finding & finding)
{
  static const FormModel model{
#include "../../models/words.inc"
  };
  FormLogits logits = model.intercepts;
  for (const FormModel::Input & input : model.inputs)
  {
    const double value = std::tanh((FeatureOf(finding, input.feature) - input.centre) / input.scale);
    for (std::size_t form = 0; form < logits.size() && !std::isnan(value); ++form)
    {
      logits[form] += input.weights[form] * value;
    }
  }
  if (FeatureOf(finding, "linear_count") == 0)
  {
    logits[LinearForm] = -std::numeric_limits<double>::infinity();
  }
  const auto best = static_cast<std::size_t>(std::max_element(logits.begin(), logits.end()) - logits.begin());
  double     odds = 0;
  for (const double logit : logits)
  {
    odds += std::exp(logit - logits[best]);
  }
  return 1 / odds < model.leastProbability ? "indeterminate" : FittedForms[best];
}

/** Of the calcified area. Casts of a cancer are thinner than the smooth rods of duct ectasia. */
double
LargeRodShare(const Finding & finding)
{
  double rods = 0;
  double all = 0;
  for (const Calcification & one : finding.calcifications)
  {
    const double width = one.areaMm2 / one.lengthMm;
    rods += one.lengthMm >= 2 && width >= 0.35 && one.lengthMm >= 3.5 * width && one.kind != CalcificationKind::Vascular
              ? one.areaMm2
              : 0;
    all += one.areaMm2;
  }
  return FeatureOf(finding, "solidity_mean") > 0.7 ? rods / all : 0;
}

std::string
FormOf(const Finding & finding)
{
  if (finding.context.skinNearness >= 0.5)
  {
    return "skin";
  }
  if (LargeRodShare(finding) >= 0.6)
  {
    return "large rod-like";
  }
  if (FeatureOf(finding, "linear_count") >= 3 && FeatureOf(finding, "linear_share") >= 0.9 &&
      !(finding.context.arteryShare > 0))
  {
    return FittedForms[LinearForm];
  }
  // BI-RADS calls round calcifications punctate if they are under 0.5 mm.
  const std::string form = FittedForm(finding);
  return form == "punctate" && FeatureOf(finding, "width_mean_mm") >= 0.5 ? "round" : form;
}

std::string
DistributionOf(const Finding & finding)
{
  const double length = FeatureOf(finding, "cluster_major_axis_mm");
  const double elongation = FeatureOf(finding, "cluster_elongation");
  const double alignment = finding.context.ductAlignment;
  const bool   isSegment = std::isnan(alignment) ? elongation > 1.3 : alignment > 0.2;

  const std::pair<bool, const char *> choices[] = {
    { finding.calcifications.size() < 3, "isolated" },
    { finding.context.diffuseness >= 0.7, "diffuse" },
    { length > 8 && elongation > 4, "linear" },
    { length > 20 && isSegment, "segmental" },
    { length > 20, "regional" },
    { true, "grouped" },
  };
  return std::find_if(std::begin(choices), std::end(choices), [](const auto & choice) { return choice.first; })->second;
}
} // namespace

void
AssignDescriptors(Finding & finding)
{
  if (!finding.calcifications.empty())
  {
    finding.form = FormOf(finding);
    finding.distribution = DistributionOf(finding);
  }
}
} // namespace microcalc
