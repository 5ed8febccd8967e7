#include "paper/SheetRows.h"

#include "paper/Published.h"

#include <algorithm>

namespace microcalc
{
void
AddSheetRow(Sheet &                                           sheet,
            const Names &                                     keys,
            const Studies &                                   studies,
            const std::function<SheetValue(const Trials &)> & of)
{
  Sheet::Row row{ keys, std::vector<SheetValue>(studies.size()), PublishedValues(sheet.name, keys) };
  std::transform(studies.begin(), studies.end(), row.ours.begin(), of);
  sheet.rows.push_back(std::move(row));
}

Names
Followed(Names keys, const std::string & last)
{
  keys.push_back(last);
  return keys;
}

SheetValue
ScaledEstimate(const Estimate & estimate, double scale, int decimals)
{
  const double deviation = estimate.byRepeat.size() > 1 ? estimate.deviation : NAN;
  return { scale * estimate.value, decimals, scale * deviation, scale * estimate.low, scale * estimate.high };
}

void
AddAuc(Sheet & sheet, const Names & keys, const Studies & studies, const Trial & trial, const std::string & learner)
{
  AddSheetRow(sheet, Followed(keys, "AUC"), studies, [&](const Trials & study) {
    return ScaledEstimate(study.Result(trial, learner).performance.auc, 1, 2);
  });
}

void
AddAccuracy(Sheet &             sheet,
            const Names &       keys,
            const Studies &     studies,
            const Trial &       trial,
            const std::string & learner)
{
  AddSheetRow(sheet, Followed(keys, "accuracy (%)"), studies, [&](const Trials & study) {
    return ScaledEstimate(study.Result(trial, learner).performance.accuracy, 100, 1);
  });
}
} // namespace microcalc
