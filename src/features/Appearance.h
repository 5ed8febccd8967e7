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
  Lucent
};

/** The image at one scale, at some whole number of cells from a calcification's centre. */
struct Ring
{
  double level = statistics::Undefined;
  double unevenness = statistics::Undefined;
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

  /** Sums over the image's peaks, outlined or not, each weighted by how far it stands out from the noise. */
  double                                 coreMm2 = statistics::Undefined;
  double                                 inCore = 0;
  double                                 faintInCore = 0;
  double                                 beyondMm2 = statistics::Undefined;
  double                                 beyondCore = 0;
  std::array<double, ScaleSpace::Scales> byScale{};

  /** Means over the calcifications. */
  static constexpr int                                    Rings = 5;
  std::array<std::array<Ring, Rings>, ScaleSpace::Scales> rings{};

private:
  void
  SumPeaks(const Window & window);
};
} // namespace microcalc

#endif
