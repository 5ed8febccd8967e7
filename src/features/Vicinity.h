#ifndef microcalc_Vicinity_h
#define microcalc_Vicinity_h

#include "features/Window.h"
#include "kernels/Statistics.h"

namespace microcalc
{
/** The image's detail in about an octave of scales. */
struct Band
{
  double deviation = statistics::Undefined;
  double spread = statistics::Undefined; ///< Between the quartiles, so that calcifications hardly count.
  double skewness = statistics::Undefined;
  double kurtosis = statistics::Undefined;
};

/** The tissue in and around a finding. */
struct Vicinity
{
  Vicinity() = default;
  explicit Vicinity(const Window & window);

  static constexpr int    Bands = 5;
  std::array<Band, Bands> core;
  Band                    fineAround;
  Band                    coarseAround;

  double nearDensity = statistics::Undefined;
  double wideDensity = statistics::Undefined;
  double level = statistics::Undefined;
  double coreCoherence = statistics::Undefined;
  double wideCoherence = statistics::Undefined;
  double spiculation = statistics::Undefined;
  double convergence = statistics::Undefined;
};
} // namespace microcalc

#endif
