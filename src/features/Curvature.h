#ifndef microcalc_Curvature_h
#define microcalc_Curvature_h

#include "features/Window.h"
#include "kernels/Statistics.h"

namespace microcalc
{
/** The Gaussians under which single calcifications are seen, and those under which a finding's calcium is seen whole.
 */
constexpr std::array<double, 5> CurvatureBlursMm{ 0.06, 0.1, 0.15, 0.22, 0.33 };
constexpr std::array<double, 5> MassingBlursMm{ 0.2, 0.4, 0.8, 1.6, 3.2 };

/** A calcification's rim is all within this of it. */
constexpr double RimMm = 0.3;

/** How the image curves at one scale. A grain curves alike in all directions, and a rod only across itself. */
struct Bending
{
  double stretch = statistics::Undefined;
  double stretchWithRim = statistics::Undefined;
  double rod = statistics::Undefined;
  double grain = statistics::Undefined;
  double dip = statistics::Undefined;
  double ridgeShare = statistics::Undefined;
  double parallelism = statistics::Undefined;
};

/** Whether a finding's calcium is in grains or in strings. Grey levels show that better than outlines of a few pixels.
 */
struct Curvature
{
  Curvature();
  explicit Curvature(const Window & window);

  std::array<Bending, CurvatureBlursMm.size()> bendings;
  std::array<double, MassingBlursMm.size()>    stringiness;
};
} // namespace microcalc

#endif
