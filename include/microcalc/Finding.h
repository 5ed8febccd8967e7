#ifndef microcalc_Finding_h
#define microcalc_Finding_h

#include "MicrocalcificationExport.h"
#include "microcalc/Anatomy.h"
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
  Rod,
  Coarse,  ///< Large, or a rim.
  Vascular ///< In the wall of an artery.
};

/** As the tables write them, in the order of CalcificationKind. */
constexpr const char * CalcificationKindNames[] = { "speck", "rod", "coarse", "vascular" };

constexpr const char *
NameOf(CalcificationKind kind)
{
  return CalcificationKindNames[static_cast<std::size_t>(kind)];
}

/** The detector lists what is at least this likely to be calcium, and totals count what is at least the next. */
constexpr double LeastListedProbability = 0.05;
constexpr double CountedProbability = 0.5;

struct Calcification
{
  Point             centre; ///< In pixels, as all positions are.
  double            areaMm2 = 0;
  RunLengthMask     pixels;
  double            lengthMm = 0; ///< Of the uniform bar with the same second moment.
  double            probability = 1;
  CalcificationKind kind = CalcificationKind::Speck;
  bool              isDetected = false; ///< A detector gave its probability. If not, it is someone's own outline.
  /** If not, it is unlikely, isolated or in an artery. It is then in no mask and no finding, but it is in the
   * inventory, and counts towards the confidence of a cluster near it. */
  bool isKept = true;
};

/** The totals of a breast's calcium. */
struct Burden
{
  double calcificationCount = 0; ///< With the next, of all but arteries.
  double calcifiedAreaMm2 = 0;
  double arterialLengthMm = 0;
  double arterialAreaMm2 = 0;
  double breastAreaMm2 = 0;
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
  std::vector<Reason>        reasons;  ///< Their effects add up to the malignancy.
  std::optional<double>      sizeMm;   ///< The greatest distance across its calcifications.
  std::optional<Location>    location; ///< Empty unless the outline of the breast shows.
  Context                    context;
};

/** Measures one connected component. Its kind is by its shape: coarse over 1.5 mm2, and otherwise a rod if it is at
 * least 0.5 mm long and three times as long as it is wide. */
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

/** Of those that are kept. */
Microcalcification_EXPORT RunLengthMask
PixelsOf(const std::vector<Calcification> & calcifications);
} // namespace microcalc

#endif
