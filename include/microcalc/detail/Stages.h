#ifndef microcalc_Stages_h
#define microcalc_Stages_h

#include "MicrocalcificationExport.h"
#include "microcalc/Finding.h"
#include "microcalc/detail/Plane.h"
#include "microcalc/SegmentationSettings.h"
#include "microcalc/detail/Threads.h"

#include <array>
#include <vector>

/** The compiled work behind each filter. A `region` is where a stage looks: the mask, or else the whole image. */
namespace microcalc
{
/** A value for each detail band of a wavelet level, named by the edges that the band responds to. */
struct ByOrientation
{
  double horizontal = 0;
  double vertical = 0;
  double diagonal = 0;
};

/** Multiplies each CDF 9/7 detail band by 1 + its weight. Pixels outside the region are copied. */
Microcalcification_EXPORT void
Enhance(Pixels                image,
        const RunLengthMask & region,
        ByOrientation         weights,
        unsigned              levels,
        View<float>           enhanced,
        const Threads &       threads);

/** Vu and Chandler's FISH index, with the image's range of greys taken as 0 to 255. */
class Microcalcification_EXPORT Sharpness
{
public:
  Sharpness(Pixels image, const Threads & threads);

  /** The index of the image once it is enhanced with these weights and levels. */
  double
  Index(ByOrientation weights = {}, unsigned levels = 0) const;

  /** The weight that raises the index by some amount, or else the cap. */
  double
  WeightFor(double increase, unsigned levels, double cap) const;

private:
  std::array<ByOrientation, 3> m_Energies;
};

/** The image less a bicubic surface through the means of its tiles. 0 outside the region. */
Microcalcification_EXPORT void
SubtractBackground(Pixels                image,
                   const RunLengthMask & region,
                   unsigned              tile,
                   View<float>           difference,
                   const Threads &       threads);

/** The paper's "A AND B". With no data in `difference`, that image is computed. */
Microcalcification_EXPORT RunLengthMask
PercentileCandidates(Pixels                enhanced,
                     Pixels                difference,
                     const RunLengthMask & region,
                     unsigned              tile,
                     double                share,
                     const Threads &       threads);

struct ClusterRuleSettings
{
  ClusterRule rule = ClusterRule::Block;
  int         width = 1; ///< With the height, the square's side in pixels.
  int         height = 1;
  unsigned    minObjects = 3;
  bool        erode = true;
};

/** Keeps the objects that have enough neighbours. Blocks start from the corner of the region's bounding box. */
Microcalcification_EXPORT RunLengthMask
ApplyClusterRule(const RunLengthMask &       candidates,
                 const RunLengthMask &       region,
                 const ClusterRuleSettings & settings,
                 const Threads &             threads = Threads(1));

constexpr double DefaultSkinMarginMm = 1.5;

/** The image without the bright borders and margins that scanners and exports add. */
Microcalcification_EXPORT Box
WithinFrame(Pixels image);

struct Breast
{
  RunLengthMask searched;       ///< The tissue, less a margin at the skin, an implant and text.
  RunLengthMask visible;        ///< What a picture may show: out to the skin, with an implant, and without text.
  double        implantMm2 = 0; ///< With the next two, what is not searched although it may hold tissue.
  double        textMm2 = 0;
  double        detachedMm2 = 0;    ///< Parts beside the breast that are neither plainly a label nor plainly tissue.
  bool          isDocument = false; ///< It is text on a plain ground.
  std::optional<Anatomy> anatomy{}; ///< Empty for a crop, and wherever else the outline does not show.
};

Microcalcification_EXPORT std::optional<Anatomy>
Shifted(std::optional<Anatomy> anatomy, int x, int y);

/** An image that shows no background is all tissue. */
Microcalcification_EXPORT Breast
FindBreast(Pixels image, Spacing spacing, double marginMm, const Threads & threads);

/** Measures each connected component of the outlines, and gives it the probability and kind of the likeliest `known`
 * calcification that overlaps it. The other known ones follow, and are not kept. */
Microcalcification_EXPORT std::vector<Calcification>
LabelCalcifications(const RunLengthMask & outlines, const std::vector<Calcification> & known, Spacing spacing);

/** The connected components from a threshold up, each with its highest probability. Values above 1 count as 1. */
Microcalcification_EXPORT std::vector<Calcification>
ThresholdProbabilities(Pixels probabilities, double threshold, Spacing spacing);

constexpr double DefaultMinProbability = LeastListedProbability;

/** The network's probability that each pixel is calcium. 0 outside the region. */
Microcalcification_EXPORT void
CalciumProbabilities(Pixels                image,
                     Spacing               spacing,
                     const RunLengthMask & region,
                     View<float>           output,
                     const Threads &       threads);

/** Outlines what the network finds. Those in arteries, and those under the probability, are not kept. */
Microcalcification_EXPORT std::vector<Calcification>
DetectCalcifications(Pixels                image,
                     Spacing               spacing,
                     const RunLengthMask & region,
                     double                minProbability,
                     const Threads &       threads);

/** All but the area of the breast. */
Microcalcification_EXPORT Burden
MeasureBurden(const std::vector<Calcification> & calcifications, Spacing spacing);

struct GroupingSettings
{
  double   linkMm = 5;
  unsigned minObjects = 3;
  bool     marked = false; ///< There is one cluster, however few the objects.
};

/** The most confident first. */
Microcalcification_EXPORT std::vector<Finding>
GroupCalcifications(const std::vector<Calcification> & calcifications,
                    Spacing                            spacing,
                    const GroupingSettings &           settings);

/** Sets each finding's size, location and context. The calcifications are all that a detector found in the image. */
Microcalcification_EXPORT void
MeasureContext(const std::vector<Finding *> &     findings,
               const std::vector<Calcification> & calcifications,
               const std::optional<Anatomy> &     anatomy,
               Spacing                            spacing);
} // namespace microcalc

#endif
