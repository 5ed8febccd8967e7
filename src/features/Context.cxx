#include "features/Geometry.h"
#include "kernels/PointGrid.h"
#include "kernels/Statistics.h"
#include "microcalc/detail/Bands.h"
#include "microcalc/detail/MaskAlgebra.h"
#include "microcalc/detail/Stages.h"

#include <complex>
#include <map>
#include <memory>
#include <set>

namespace microcalc
{
namespace
{
constexpr double BesideMm = 2;
constexpr double AroundFindingMm = 5;
constexpr double SkinReachMm = 6;
/** The axilla and the fold under the breast lie at the ends of the skin line. */
constexpr double FoldReachMm = 30;
/** Of a disc of one square centimetre. */
constexpr double PeakRadiusMm = 5.64;

std::vector<Point>
CentresMm(const std::vector<Calcification> & calcifications, Spacing spacing)
{
  std::vector<Point> centres(calcifications.size());
  std::transform(calcifications.begin(), calcifications.end(), centres.begin(), [&](const Calcification & one) {
    return InMillimetres(one.centre, spacing);
  });
  return centres;
}

double
GreatestDiameterMm(const RunLengthMask & pixels, Spacing spacing)
{
  const Hull hull = ConvexHull(pixels);
  double     greatest = 0;
  for (const Point from : hull)
  {
    for (const Point to : hull)
    {
      greatest = std::max(greatest, Distance(InMillimetres(from, spacing), InMillimetres(to, spacing)));
    }
  }
  return greatest;
}

/** The calcifications that a detector found in the image. They need not have a finding's own outlines. */
class Detections
{
public:
  Detections(const std::vector<Calcification> & all, Spacing spacing)
    : m_All(all)
    , m_Centres(CentresMm(all, spacing))
    , m_Grid(m_Centres, { PeakRadiusMm, PeakRadiusMm })
  {
    std::set<std::pair<int, int>> squares;
    for (std::size_t index = 0; index < all.size(); ++index)
    {
      if (all[index].probability >= CountedProbability && all[index].kind != CalcificationKind::Vascular)
      {
        squares.emplace(static_cast<int>(m_Centres[index].x / 10), static_cast<int>(m_Centres[index].y / 10));
      }
    }
    m_CalcifiedSquares = static_cast<double>(squares.size());
  }

  void
  Describe(Finding & finding, const std::vector<Point> & centres) const
  {
    const RunLengthMask own = PixelsOf(finding);
    Context &           context = finding.context;
    context.rodCount = context.rodLengthMm = context.faintCount = context.faintCountAround = 0;
    std::set<std::size_t> inside;
    double                arterial = 0;
    double                others = 0;
    for (const auto & [index, distance] : Near(centres))
    {
      const Calcification & one = m_All[index];
      const bool            isOwn = Overlap(one.pixels, own);
      if (one.kind == CalcificationKind::Vascular)
      {
        arterial += one.areaMm2;
      }
      else if (isOwn)
      {
        inside.insert(index);
        others += one.areaMm2;
        context.rodCount += one.kind == CalcificationKind::Rod ? 1 : 0;
        context.rodLengthMm += one.kind == CalcificationKind::Rod ? one.lengthMm : 0;
      }
      else
      {
        context.faintCount += distance < BesideMm ? 1 : 0;
        context.faintCountAround += 1;
      }
    }
    context.faintRatio = context.faintCount / static_cast<double>(centres.size() + 1);
    context.arteryShare = arterial > 0 ? arterial / (arterial + others) : 0;
    if (finding.location)
    {
      // With little calcium of either kind it is a half, so a doubtful group in a clean breast does not stand out.
      context.diffuseness = (m_CalcifiedSquares + 5) / (m_CalcifiedSquares + PeakCount(inside) + 10);
    }
  }

private:
  static bool
  Overlap(const RunLengthMask & small, const RunLengthMask & large)
  {
    return !small.empty() && !Intersection(small, RunsOfRows(large, small.front().y, small.back().y + 1)).empty();
  }

  /** Those around some places, each with its distance from the nearest. */
  std::map<std::size_t, double>
  Near(const std::vector<Point> & places) const
  {
    std::map<std::size_t, double> distances;
    for (const Point place : places)
    {
      m_Grid.ForEachNear(place, [&](std::size_t index) {
        if (const double distance = Distance(place, m_Centres[index]); distance < AroundFindingMm)
        {
          double & least = distances.try_emplace(index, distance).first->second;
          least = std::min(least, distance);
        }
      });
    }
    return distances;
  }

  /** The expected number of them in their densest square centimetre. */
  double
  PeakCount(const std::set<std::size_t> & members) const
  {
    double peak = 0;
    for (const std::size_t member : members)
    {
      double count = 0;
      m_Grid.ForEachNear(m_Centres[member], [&](std::size_t other) {
        const bool counts = Distance(m_Centres[member], m_Centres[other]) < PeakRadiusMm && members.count(other) != 0;
        count += counts ? m_All[other].probability : 0;
      });
      peak = std::max(peak, count);
    }
    return peak;
  }

  const std::vector<Calcification> & m_All;
  std::vector<Point>                 m_Centres;
  PointGrid                          m_Grid;
  double                             m_CalcifiedSquares;
};

/** Positions as complex millimetres from the nipple: the real part along the nipple line, and the other across it. */
class NippleFrame
{
public:
  NippleFrame(const Anatomy & anatomy, Spacing spacing)
    : m_Nipple(InMillimetres(anatomy.nipple, spacing))
  {
    const Point  from = InMillimetres(anatomy.chestWall[0], spacing);
    const Point  to = InMillimetres(anatomy.chestWall[1], spacing);
    const double side = SideOfLine(m_Nipple, from, to);
    m_Length = std::abs(side);
    m_Inwards = std::complex(to.y - from.y, from.x - to.x) / std::copysign(Distance(from, to), side);
    for (const Point skin : anatomy.skinLine)
    {
      m_Skin.push_back(At(InMillimetres(skin, spacing)));
      m_Highest = std::max(m_Highest, m_Skin.back().imag());
      m_Lowest = std::min(m_Lowest, m_Skin.back().imag());
    }
  }

  Location
  Locate(Point mm) const
  {
    const auto   at = At(mm);
    const double third = 3 * at.real() / m_Length;
    return { std::abs(at), at.real(), at.imag(), third < 1 ? "anterior" : (third < 2 ? "middle" : "posterior") };
  }

  void
  Describe(Context & context, const std::vector<Point> & centres) const
  {
    std::vector<std::complex<double>> places(centres.size());
    std::transform(centres.begin(), centres.end(), places.begin(), [&](Point mm) { return At(mm); });
    const auto           count = static_cast<double>(places.size());
    const auto           middle = std::accumulate(places.begin(), places.end(), std::complex<double>()) / count;
    std::complex<double> axis; // At twice the angle of the major axis.
    double               scatter = 0;
    context.skinNearness = context.periphery = 0;
    for (const auto at : places)
    {
      double nearest = INFINITY;
      for (const auto skin : m_Skin)
      {
        nearest = std::min(nearest, std::norm(skin - at));
      }
      context.skinNearness += std::exp(-nearest / (SkinReachMm * SkinReachMm)) / count;
      const double outwards = at.imag() / (at.imag() > 0 ? m_Highest : m_Lowest);
      const double fromEnd = std::min(std::abs(at - m_Skin.front()), std::abs(at - m_Skin.back()));
      context.periphery += statistics::Logistic(std::max((outwards - 0.8) / 0.04, (FoldReachMm - fromEnd) / 4)) / count;
      axis += (at - middle) * (at - middle);
      scatter += std::norm(at - middle);
    }
    // A few points lie in a line by chance, and a tight group has no direction to speak of.
    context.ductAlignment = (axis * std::polar(1.0, -2 * std::arg(middle))).real() / (scatter + 30);
  }

private:
  std::complex<double>
  At(Point mm) const
  {
    const auto at = std::complex(mm.x - m_Nipple.x, mm.y - m_Nipple.y) / m_Inwards;
    return m_Inwards.real() > 0 ? std::conj(at) : at;
  }

  Point                             m_Nipple;
  std::complex<double>              m_Inwards;
  double                            m_Length;
  std::vector<std::complex<double>> m_Skin;
  double                            m_Highest = 1;
  double                            m_Lowest = -1;
};
} // namespace

void
MeasureContext(const std::vector<Finding *> &     findings,
               const std::vector<Calcification> & calcifications,
               const std::optional<Anatomy> &     anatomy,
               Spacing                            spacing)
{
  const Detections detections(calcifications, spacing);
  // Outlines with no probabilities hold nothing faint, which would pass for a property of the finding.
  const bool searched =
    std::all_of(calcifications.begin(), calcifications.end(), [](auto & one) { return one.isDetected; });
  const auto frame = anatomy && !anatomy->skinLine.empty() ? std::make_unique<NippleFrame>(*anatomy, spacing) : nullptr;
  for (Finding * finding : findings)
  {
    const auto & own = finding->calcifications;
    if (own.empty())
    {
      continue;
    }
    const std::vector<Point> centres = CentresMm(own, spacing);
    finding->sizeMm = GreatestDiameterMm(PixelsOf(*finding), spacing);
    finding->context = {};
    finding->location.reset();
    if (frame)
    {
      finding->location = frame->Locate(InMillimetres(finding->centre, spacing));
      frame->Describe(finding->context, centres);
    }
    if (searched)
    {
      detections.Describe(*finding, centres);
    }
  }
}
} // namespace microcalc
