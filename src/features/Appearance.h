#ifndef microcalc_Appearance_h
#define microcalc_Appearance_h

#include "features/Measurements.h"
#include "features/Window.h"

#include <array>
#include <cstdint>

namespace microcalc
{
enum class Form : std::uint8_t
{
  Punctate,
  Round,
  Amorphous,
  Pleomorphic,
  Linear,
  Coarse,
  Lucent,
  Vascular
};

/** A spot's patch at one scale, at some whole number of cells from its centre. */
struct Ring
{
  double level = 0;
  double unevenness = 0;
};

/** How a finding's calcium looks. */
struct Appearance
{
  Appearance() = default;
  Appearance(const Window & window, const Measurements & measured);

  /** A value for each calcification. */
  std::vector<double> heights;
  std::vector<double> saliences;
  std::vector<double> opacities;
  std::vector<double> sharpnesses;
  std::vector<double> hollows;
  std::vector<double> lengths;
  std::vector<double> widths;
  std::vector<Form>   forms;

  /** The rest are sums over the detector's peaks, outlined or not, each weighted by its probability. */
  double coreMm2 = statistics::Undefined;
  double inCore = 0;
  double faintInCore = 0;
  double vascularInCore = 0;
  double beyondMm2 = statistics::Undefined;
  double beyondCore = 0;
  double vascularBeyondCore = 0;

  static constexpr int                                    Rings = 5;
  std::array<double, ScaleSpace::Scales>                  byScale{};
  std::array<std::array<Ring, Rings>, ScaleSpace::Scales> rings{};

private:
  /** Returns how likely each calcification is to lie in an artery. */
  std::vector<double>
  SumPeaks(const Window & window, std::size_t calcifications);
};
} // namespace microcalc

#endif
