#include "microcalc/Features.h"

#include <algorithm>

namespace microcalc
{
void
AssignDescriptors(Finding & finding)
{
  if (finding.calcifications.empty())
  {
    return;
  }
  const auto value = [&](const char * name) { return finding.features.at(FindFeature(name).value()); };

  // Real clusters are mixed, so the first form that has its share names the finding.
  const double                        round = value("punctate_share") + value("round_share");
  const std::pair<bool, const char *> forms[] = {
    { value("lucent_share") >= 0.4, "rim" },
    { value("lucent_share") + value("coarse_share") >= 0.5, "coarse" },
    { value("linear_share") >= 0.3 && value("linear_count") >= 2, "fine linear or branching" },
    { value("amorphous_share") >= 0.75, "amorphous" },
    { round >= 0.7 && value("round_share") >= round / 2, "round" },
    { round >= 0.7, "punctate" },
    { true, "pleomorphic" },
  };
  const double                        length = value("cluster_major_axis_mm");
  const double                        elongation = value("cluster_elongation");
  const std::pair<bool, const char *> distributions[] = {
    { finding.calcifications.size() < 3, "isolated" },
    { length > 8 && elongation > 4, "linear" },
    { length > 20 && elongation > 1.3, "segmental" },
    { length > 20, "regional" },
    { true, "grouped" },
  };
  const auto first = [](const auto & choices) {
    return std::find_if(std::begin(choices), std::end(choices), [](const auto & choice) { return choice.first; })
      ->second;
  };
  finding.form = first(forms);
  finding.distribution = first(distributions);
}
} // namespace microcalc
