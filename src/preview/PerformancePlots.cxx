#include "preview/PerformancePlots.h"

#include "support/Text.h"

namespace microcalc
{
std::string
FormatEstimate(const Estimate & estimate)
{
  return FormatFixed(estimate.value, 3) + " (" + FormatFixed(estimate.low, 3) + " to " + FormatFixed(estimate.high, 3) +
         ")";
}

Plot
DrawRocCurves(const std::string & title, const std::vector<NamedOutcomes> & results)
{
  Plot plot(title, Axis{ "1 - specificity" }, Axis{ "Sensitivity" });
  plot.AddDiagonal();
  for (const NamedOutcomes & result : results)
  {
    plot.AddCurve(result.name + ": AUC " + FormatEstimate(result.performance.auc), RocCurve(result.outcomes));
  }
  return plot;
}

Plot
DrawCalibration(const std::vector<NamedOutcomes> & results)
{
  Plot plot("Calibration, in five equal groups", Axis{ "Mean probability given" }, Axis{ "Share that is positive" });
  plot.AddDiagonal();
  for (const NamedOutcomes & result : results)
  {
    plot.AddCurve(result.name + ": mean error " + FormatFixed(CalibrationError(result.outcomes), 3),
                  CalibrationCurve(result.outcomes),
                  true);
  }
  return plot;
}
} // namespace microcalc
