#ifndef microcalc_PerformancePlots_h
#define microcalc_PerformancePlots_h

#include "learning/Metrics.h"
#include "preview/Plot.h"

namespace microcalc
{
struct NamedOutcomes
{
  std::string name;
  Outcomes    outcomes;
  Performance performance = MeasurePerformance(outcomes);
};

/** Such as "0.781 (0.752 to 0.809)". */
std::string
FormatEstimate(const Estimate & estimate);

Plot
DrawRocCurves(const std::string & title, const std::vector<NamedOutcomes> & results);

Plot
DrawCalibration(const std::vector<NamedOutcomes> & results);
} // namespace microcalc

#endif
