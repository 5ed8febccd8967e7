#include "simulation/Calcium.h"

#include "kernels/Convolution.h"

#include <complex>

namespace microcalc
{
namespace
{
/** The offset from the particle's centre is along its length, and across. */
double
ThicknessAt(const Particle & particle, std::complex<double> offset)
{
  const std::complex<double> scaled(2 * offset.real() / particle.length, 2 * offset.imag() / particle.width);
  if (std::norm(scaled) > 2.25)
  {
    return 0;
  }
  const std::complex<double> bearing = scaled / std::sqrt(std::norm(scaled) + 1e-30);
  std::complex<double>       harmonic = bearing * bearing;
  double                     edge = 1;
  for (std::size_t bump = 0; bump < particle.bumps.size(); bump += 2)
  {
    harmonic *= bearing;
    edge += particle.bumps[bump] * harmonic.real() + particle.bumps[bump + 1] * harmonic.imag();
  }
  const double squared = std::norm(scaled) / (edge * edge);
  const auto   chord = [&](double radius) { return std::sqrt(std::max(0.0, radius * radius - squared)); };
  return particle.width * (chord(1) - chord(particle.hollow));
}

/** A place in an ellipse that keeps clear of the particles so far, if one can be found. */
Point
FreePlace(const std::vector<Particle> & particles, Point radii, double tilt, double gap, Chance & chance)
{
  Point place;
  for (int attempt = 0; attempt < 20; ++attempt)
  {
    const double angle = chance.Between(0, FullTurn);
    const Point  unit = Towards({}, angle, std::pow(chance.Uniform(), 0.6));
    place = Towards(Towards({}, tilt, unit.x * radii.x), tilt + FullTurn / 4, unit.y * radii.y);
    if (std::none_of(particles.begin(), particles.end(), [&](const Particle & other) {
          return std::hypot(other.centre.x - place.x, other.centre.y - place.y) < gap + other.length / 2;
        }))
    {
      break;
    }
  }
  return place;
}

void
AddCasts(std::vector<Particle> & particles, Point from, double heading, int count, double diameter, Chance & chance)
{
  for (int cast = 0; cast < count; ++cast)
  {
    const Point beside = Towards(from, heading + FullTurn / 4, 0.35 * chance.Normal());
    Particle &  particle =
      particles.emplace_back(RandomParticle(beside, diameter * chance.Scale(0.75, 1.2), 0.9, chance));
    particle.length = particle.width * chance.Scale(1.2, 3.5);
    particle.angle = heading + 0.3 * chance.Normal();
    heading += 0.15 * chance.Normal();
    from = Towards(from, heading, particle.length / 2 + chance.Between(0.7, 1.6));
  }
}
} // namespace

Particle
RandomParticle(Point centre, double diameter, double irregularity, Chance & chance)
{
  const double stretch = std::sqrt(1 + irregularity * chance.Scale(0.1, 1.6));
  Particle     particle{ centre, diameter * stretch, diameter / stretch, chance.Between(0, FullTurn) };
  for (double & bump : particle.bumps)
  {
    bump = irregularity * chance.Between(-0.11, 0.11);
  }
  return particle;
}

Shadow::Shadow(const Particle & particle, double pitch, double blur)
{
  const double reach = 0.75 * std::max(particle.length, particle.width) + 3 * blur + pitch;
  const auto   index = [pitch](double mm) { return static_cast<int>(std::lround(mm / pitch)); };
  box = { index(particle.centre.x - reach),
          index(particle.centre.y - reach),
          index(particle.centre.x + reach) + 1,
          index(particle.centre.y + reach) + 1 };

  // Drawn finely enough for the particle, then blurred and averaged over each pixel's aperture.
  const int    fine = std::clamp(static_cast<int>(std::ceil(8 * pitch / particle.width)), 2, 16);
  const double start = 0.5 * (fine - 1);
  const auto   turn = std::polar(1.0, -particle.angle);
  const Plane  sharp(box.Width() * fine, box.Height() * fine);
  for (int y = 0; y < sharp.height; ++y)
  {
    for (int x = 0; x < sharp.width; ++x)
    {
      const Point mm{ (box.left + (x - start) / fine) * pitch, (box.top + (y - start) / fine) * pitch };
      sharp.Row(y)[x] = static_cast<float>(
        particle.density *
        ThicknessAt(particle, turn * std::complex(mm.x - particle.centre.x, mm.y - particle.centre.y)));
    }
  }
  const double sigma = fine * std::hypot(blur / pitch, std::sqrt(1.0 / 12));
  greys = Resampled(sharp,
                    GaussianResampling(sharp.width, box.Width(), start, fine, sigma),
                    GaussianResampling(sharp.height, box.Height(), start, fine, sigma),
                    Threads(1));
}

double
Shadow::Energy() const
{
  double squares = 0;
  std::for_each(greys.Row(0), greys.Row(greys.height), [&](double grey) { squares += grey * grey; });
  return std::sqrt(squares);
}

void
Shadow::AddTo(View<float> image, double gain) const
{
  for (int y = std::max(0, box.top); y < std::min(image.height, box.bottom); ++y)
  {
    for (int x = std::max(0, box.left); x < std::min(image.width, box.right); ++x)
    {
      image.Row(y)[x] += static_cast<float>(gain * greys.Row(y - box.top)[x - box.left]);
    }
  }
}

std::vector<Particle>
RandomCluster(ClusterKind kind, double diameter, Chance & chance)
{
  std::vector<Particle> particles;
  const double          tilt = chance.Between(0, FullTurn);
  if (kind == ClusterKind::Linear)
  {
    const int casts = chance.Count(8, 14);
    AddCasts(particles, Towards({}, tilt, -0.7 * casts), tilt, casts, diameter, chance);
    const Point fork = Towards(particles[casts / 3].centre, tilt + 0.7, 1.2);
    AddCasts(particles, fork, tilt + 0.7, chance.Count(4, 7), diameter, chance);
    return particles;
  }

  const bool   round = kind == ClusterKind::Round;
  const int    count = round ? chance.Count(6, 10) : chance.Count(14, 32);
  const double radius = round ? chance.Between(2.5, 4) : chance.Between(4, 7);
  const Point  radii{ radius, radius * chance.Between(round ? 0.8 : 0.55, 1) };
  for (int number = 0; number < count; ++number)
  {
    const Point  place = FreePlace(particles, radii, tilt, round ? 0.9 : 0.55, chance);
    const double size = diameter * (round ? chance.Scale(0.9, 1.15) : chance.Scale(0.7, 1.45));
    particles.push_back(RandomParticle(place, size, round ? 0.1 : 1, chance));
  }
  return particles;
}

Particle
RandomCoarse(Point centre, bool lucent, Chance & chance)
{
  const double diameter = chance.Scale(0.8, 5);
  Particle     particle = RandomParticle(centre, diameter, lucent ? 0.15 : 0.9, chance);
  particle.hollow = lucent ? 1 - chance.Between(0.1, 0.3) / diameter : 0;
  particle.density = lucent ? 1 : 0.5;
  return particle;
}

std::vector<Particle>
VesselPlaques(const std::vector<Point> & path, double bore, Chance & chance)
{
  std::vector<Particle> plaques;
  const double          mottle = chance.Between(0.1, 0.8);
  for (const double side : { -0.5, 0.5 })
  {
    bool calcified = true;
    for (std::size_t step = 1; step < path.size(); ++step)
    {
      calcified = chance.Happens(calcified ? 0.85 : 0.35);
      const Point  along{ path[step].x - path[step - 1].x, path[step].y - path[step - 1].y };
      const double heading = std::atan2(along.y, along.x);
      const Point  wall = Towards(path[step], heading + FullTurn / 4, side * bore * chance.Between(0.85, 1.05));
      Particle     plaque = RandomParticle(wall, chance.Between(0.15, 0.3), 0.7, chance);
      plaque.length = std::hypot(along.x, along.y) * chance.Between(1.2, 2.6);
      plaque.angle = heading + 0.1 * chance.Normal();
      plaque.density = chance.Between(0.3, 0.9);
      if (calcified)
      {
        plaques.push_back(plaque);
        // The walls in front and behind show as a fainter mottle between the tracks.
        const Point between = Towards(path[step], heading + FullTurn / 4, side * bore * chance.Uniform());
        plaques.push_back(RandomParticle(between, chance.Between(0.2, 0.4), 1, chance));
        plaques.back().density = mottle * chance.Uniform();
      }
    }
  }
  return plaques;
}
} // namespace microcalc
