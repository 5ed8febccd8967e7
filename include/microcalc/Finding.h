#ifndef microcalc_Finding_h
#define microcalc_Finding_h

#include "MicrocalcificationExport.h"
#include "microcalc/Reason.h"
#include "microcalc/RunLengthMask.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace microcalc
{
enum class CalcificationKind : std::uint8_t
{
  Speck,
  Rod,    ///< At least 0.5 mm long, and three times as long as it is wide.
  Coarse, ///< Over 1.5 mm2.
  Faint   ///< A single pixel at a peak that has no outline. It adds to a cluster's confidence, and is in no finding.
};

struct Calcification
{
  Point                centre; ///< In pixels, as all positions are.
  double               areaMm2 = 0;
  RunLengthMask        pixels;
  double               lengthMm = 0; ///< Of the uniform bar with the same second moment.
  double               probability = 1;
  CalcificationKind    kind = CalcificationKind::Speck;
  std::optional<Point> peak{}; ///< Where a detector gave the probability. Empty for an outline that came without one.
};

/** A cluster that a search found, or whatever lies in a region that a reader marked. */
struct Finding
{
  Point                      centre;
  int                        xMin = 0; ///< With the next three, the box around its calcifications, inclusive.
  int                        yMin = 0; ///< A marked finding that has none takes the region's box.
  int                        xMax = 0;
  int                        yMax = 0;
  std::vector<Calcification> calcifications;
  double                     confidence = 0; ///< 0 to 1: is it a cluster?
  std::optional<double>      malignancy;
  std::vector<double>        features; ///< In the order of FeatureNames(); NaN where one is undefined.
  std::string                form;     ///< With the next, the likely BI-RADS word. Empty with no calcifications.
  std::string                distribution;
  std::vector<Reason>        reasons; ///< What moved the malignancy most.
};

/** Measures one connected component. */
Microcalcification_EXPORT Calcification
MeasureCalcification(RunLengthMask pixels, Spacing spacing);

/** A finding with its centre and box set. With no calcifications, those are the region's. */
Microcalcification_EXPORT Finding
FindingOf(std::vector<Calcification> calcifications, const RunLengthMask & region = {});

/** The box around its calcifications. */
Microcalcification_EXPORT Box
BoxOf(const Finding & finding);

Microcalcification_EXPORT RunLengthMask
PixelsOf(const Finding & finding);

/** Of all but the faint ones. */
Microcalcification_EXPORT RunLengthMask
PixelsOf(const std::vector<Calcification> & calcifications);
} // namespace microcalc

#endif
