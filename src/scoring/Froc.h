#ifndef microcalc_Froc_h
#define microcalc_Froc_h

#include "learning/Metrics.h"
#include "scoring/Truth.h"

#include <functional>

namespace microcalc
{
/** A lesion of the truth, or a false positive. */
struct Mark
{
  const ImageWithTruth * image = nullptr;
  const ManifestRow *    lesion = nullptr;  ///< Null for a false positive.
  const Finding *        finding = nullptr; ///< For a lesion, the most confident cluster that finds it, or null.
  RunLengthMask          outline;           ///< A lesion's pixels, unless its case failed.

  double
  Confidence() const
  {
    return finding != nullptr ? finding->confidence : -std::numeric_limits<double>::infinity();
  }
};

struct FrocPoint
{
  double confidence = 1; ///< Clusters count from this one up.
  double lesionsFound = 0;
  double falseClusters = 0;
  double sensitivity = 0;
  double falsePerImage = 0;
};

/** When a cluster finds a lesion, whose outline is first widened by 1 mm. */
enum class HitRule : std::uint8_t
{
  Calcifications, ///< Two of them are inside, and the cluster is not far larger than the lesion.
  Centre          ///< The centre of its box is inside.
};

/** Free-response ROC, by the rule of docs/scoring.md. It refers to the images, which must outlive it. */
class Froc
{
public:
  /** Throws Error for a lesion that is not on its image. */
  Froc(const std::vector<ImageWithTruth> & images, HitRule rule);

  /** With the lesions and images that have a value in a column. A normal image that has none is in every subgroup. */
  Froc
  Subgroup(const std::string & column, const std::string & value) const;

  /** The most confident first. */
  const std::vector<Mark> &
  Marks() const
  {
    return m_Marks;
  }

  std::size_t
  LesionCount() const;

  /** The images on which false positives are counted. */
  std::size_t
  ImageCount() const
  {
    return m_Counted.size();
  }

  /** If not, there were none, and the clusters beside the lesions are counted instead. */
  bool
  CountsOnNormals() const
  {
    return m_OnNormals;
  }

  /** From no cluster to all of them, with a point for each confidence. */
  std::vector<FrocPoint>
  Curve() const;

  /** The best sensitivity within each number of false positives per image, with intervals over patients. */
  std::vector<Estimate>
  SensitivitiesWithin(const Values & rates) const;

  /** The same in one bootstrap sample, which holds each patient so many times. */
  Values
  SensitivitiesWithin(const Values & rates, const Values & weights) const;

  /** With repeats. */
  Indices
  Patients() const;

private:
  std::vector<FrocPoint>
  WeightedCurve(const std::function<double(std::size_t)> & weightOfPatient) const;

  std::vector<Mark>                   m_Marks;
  std::vector<const ImageWithTruth *> m_Counted;
  bool                                m_OnNormals = false;
};

/** The last point of a curve that is within a number of false positives per image. */
const FrocPoint &
PointWithin(const std::vector<FrocPoint> & curve, double rate);

/** The last point of a curve that counts no cluster below a confidence. */
const FrocPoint &
PointFrom(const std::vector<FrocPoint> & curve, double confidence);
} // namespace microcalc

#endif
