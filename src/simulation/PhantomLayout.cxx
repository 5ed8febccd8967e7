#include "simulation/PhantomLayout.h"

#include "kernels/PointGrid.h"

#include <complex>

namespace microcalc
{
namespace
{
/** In the oblique view, the muscle's edge is x + MuscleSlope y = MuscleWidthMm. */
constexpr double MuscleSlope = 0.42;
constexpr double MuscleWidthMm = 42;
constexpr double NippleRadiusMm = 5;

/** Along its major axis and across it. */
std::vector<Particle>
TurnedLengthwise(std::vector<Particle> particles)
{
  std::complex<double> axis;
  for (const Particle & particle : particles)
  {
    axis += std::pow(std::complex(particle.centre.x, particle.centre.y), 2);
  }
  for (Particle & particle : particles)
  {
    const auto at = std::complex(particle.centre.x, particle.centre.y) * std::polar(1.0, -std::arg(axis) / 2);
    particle.centre = { at.real(), at.imag() };
    particle.angle -= std::arg(axis) / 2;
  }
  return particles;
}

/** As seen after a turn of 45 degrees about its length. */
std::vector<Particle>
SeenObliquely(std::vector<Particle> particles, RandomSampler & random)
{
  const std::vector<Particle> before = particles;
  for (Particle & particle : particles)
  {
    particle.centre.y = (particle.centre.y + before[random.Below(before.size())].centre.y) / std::sqrt(2.0);
  }
  return particles;
}

void
Place(std::vector<Particle> & particles, Point at, double heading)
{
  for (Particle & particle : particles)
  {
    particle.centre = Towards(Towards(at, heading, particle.centre.x), heading + FullTurn / 4, particle.centre.y);
    particle.angle += heading;
  }
}

/** Clear of the skin and of the others in both views, as far as there is room. */
PlacedCluster
RandomSite(const std::array<BreastForm, 2> & forms, const std::vector<PlacedCluster> & others, RandomSampler & random)
{
  const double margin = random.Between(9, 18);
  for (int attempt = 0;; ++attempt)
  {
    const double along = random.Between(10, forms[0].depth);
    const double outwards = 25 * random.Normal();
    const double upwards = 25 * random.Normal();
    // Compression stretches the breast differently in each view.
    const double stretch = 1 + 0.07 * random.Normal();
    const double slip = 4 * random.Normal();

    PlacedCluster site;
    site.quadrant = std::string(upwards > 0 ? "upper " : "lower ") + (outwards > 0 ? "outer" : "inner");
    site.centres = { forms[0].FromNipple(along, outwards),
                     forms[1].FromNipple(along * stretch + slip, (outwards + upwards) / std::sqrt(2.0)) };
    const auto isFree = [&](std::size_t view) {
      const Point at = site.centres[view];
      return at.x > 14 && forms[view].UnderSkin(at) > margin &&
             std::ranges::all_of(others, [&](const PlacedCluster & other) {
               return Distance(at, other.centres[view]) > 36 - attempt / 100.0;
             });
    };
    if (isFree(0) && isFree(1))
    {
      return site;
    }
  }
}

void
AddClump(std::vector<Particle> & particles, Point at, int count, double spreadMm, RandomSampler & random)
{
  for (int number = 0; number < count; ++number)
  {
    const Point  place{ at.x + spreadMm * random.Normal(), at.y + spreadMm * random.Normal() };
    const double diameter = random.Scale(0.25, 0.6);
    particles.push_back(RandomParticle(place, diameter, 0.25, random));
  }
}
} // namespace

BreastForm::BreastForm(double depthMm, double halfHeightMm, bool oblique)
  : depth(depthMm)
  , m_HalfHeight(halfHeightMm)
  , m_Oblique(oblique)
  , m_Outwards(Towards({}, oblique ? std::atan(MuscleSlope) : 0, 1))
{
  // The point of the outline that is farthest from the chest wall.
  const double shear = oblique ? 0.25 : 0;
  const double turn = std::atan2(m_Outwards.y * m_HalfHeight, (m_Outwards.x + shear * m_Outwards.y) * depth);
  m_Nipple.x = depth * std::cos(turn);
  m_Nipple.y = DetectorHeightMm / 2 + shear * (m_Nipple.x - 48) + m_HalfHeight * std::sin(turn);
}

double
BreastForm::UnderSkin(Point at) const
{
  const double y = at.y - DetectorHeightMm / 2 - (m_Oblique ? 0.25 * at.x - 12 : 0);
  const double span = m_HalfHeight * (m_Oblique && y < 0 ? 1.25 : 1);
  return std::max((1 - std::sqrt(at.x * at.x / (depth * depth) + y * y / (span * span))) *
                    std::min(depth, m_HalfHeight),
                  NippleRadiusMm - Distance(at, m_Nipple));
}

double
BreastForm::Bulk(Point at, double underSkin) const
{
  const double muscle = m_Oblique ? 0.25 / (1 + std::exp((at.x + MuscleSlope * at.y - MuscleWidthMm) / 0.8)) : 0;
  return 0.75 + 0.3 * std::min(1.0, underSkin / 30) + 0.12 * std::exp(-underSkin / 1.2) + muscle;
}

Point
BreastForm::RandomPlace(RandomSampler & random, double leastMm, double mostMm) const
{
  while (true)
  {
    const Point at{ random.Between(8, depth), random.Between(5, DetectorHeightMm - 5) };
    if (UnderSkin(at) >= leastMm && UnderSkin(at) <= mostMm)
    {
      return at;
    }
  }
}

Point
BreastForm::FromNipple(double alongMm, double acrossMm) const
{
  return { m_Nipple.x - alongMm * m_Outwards.x + acrossMm * m_Outwards.y,
           m_Nipple.y - alongMm * m_Outwards.y - acrossMm * m_Outwards.x };
}

std::vector<PlacedCluster>
RandomClusters(const std::array<BreastForm, 2> & forms, unsigned count, double diameter, RandomSampler & random)
{
  std::vector<PlacedCluster> clusters;
  while (clusters.size() < count)
  {
    PlacedCluster cluster = RandomSite(forms, clusters, random);
    cluster.malignant = clusters.size() % 2 == 0;
    const ClusterKind kind =
      !cluster.malignant ? ClusterKind::Round : (random.Happens(0.6) ? ClusterKind::Pleomorphic : ClusterKind::Linear);
    cluster.particles[0] =
      TurnedLengthwise(RandomCluster(kind, diameter > 0 ? diameter : (cluster.malignant ? 0.38 : 0.48), random));
    cluster.particles[1] = SeenObliquely(cluster.particles[0], random);
    for (std::size_t view = 0; view < forms.size(); ++view)
    {
      // Cancer spreads along ducts, which run roughly towards the nipple.
      const Point  at = cluster.centres[view];
      const Point  nipple = forms[view].FromNipple(0, 0);
      const double deviation = (cluster.malignant ? 0.6 : FullTurn) * random.Normal();
      Place(cluster.particles[view], at, std::atan2(nipple.y - at.y, nipple.x - at.x) + deviation);
    }
    clusters.push_back(std::move(cluster));
  }
  return clusters;
}

std::vector<Particle>
DiffuseCalcium(const BreastForm & form, int count, RandomSampler & random)
{
  std::vector<Particle> particles;
  while (static_cast<int>(particles.size()) < count)
  {
    const Point  at = form.RandomPlace(random, 12);
    const int    members = random.Happens(0.12) ? random.Count(3, 12) : 1;
    const double spread = random.Scale(1.5, 5);
    AddClump(particles, at, members, spread, random);
  }
  return particles;
}

std::vector<Particle>
SkinCalcium(const BreastForm & form, RandomSampler & random)
{
  std::vector<Particle> particles;
  for (int group = random.Count(1, 2); group > 0; --group)
  {
    // The axilla and the fold under the breast are at the ends of the chest wall.
    const bool inFold = random.Happens(0.5);
    Point      at = form.RandomPlace(random, 2, 5);
    while (inFold && at.x > 25)
    {
      at = form.RandomPlace(random, 4, 14);
    }
    const int members = random.Count(5, 25);
    AddClump(particles, at, members, inFold ? 4 : 2, random);
  }
  return particles;
}
} // namespace microcalc
