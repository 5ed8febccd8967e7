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
FreePlace(const std::vector<Particle> & particles, Point radii, double tilt, double gap, RandomSampler & random)
{
  Point place;
  for (int attempt = 0; attempt < 20; ++attempt)
  {
    const double angle = random.Between(0, FullTurn);
    const Point  unit = Towards({}, angle, std::pow(random.Uniform(), 0.6));
    place = Towards(Towards({}, tilt, unit.x * radii.x), tilt + FullTurn / 4, unit.y * radii.y);
    if (std::ranges::none_of(particles, [&](const Particle & other) {
          return std::hypot(other.centre.x - place.x, other.centre.y - place.y) < gap + other.length / 2;
        }))
    {
      break;
    }
  }
  return place;
}

void
AddCasts(std::vector<Particle> & particles,
         Point                   from,
         double                  heading,
         int                     count,
         double                  diameter,
         RandomSampler &         random)
{
  for (int cast = 0; cast < count; ++cast)
  {
    const Point beside = Towards(from, heading + FullTurn / 4, 0.35 * random.Normal());
    Particle &  particle =
      particles.emplace_back(RandomParticle(beside, diameter * random.Scale(0.75, 1.2), 0.9, random));
    particle.length = particle.width * random.Scale(1.2, 3.5);
    particle.angle = heading + 0.3 * random.Normal();
    heading += 0.15 * random.Normal();
    from = Towards(from, heading, particle.length / 2 + random.Between(0.7, 1.6));
  }
}
} // namespace

Particle
RandomParticle(Point centre, double diameter, double irregularity, RandomSampler & random)
{
  const double stretch = std::sqrt(1 + irregularity * random.Scale(0.1, 1.6));
  Particle     particle{ centre, diameter * stretch, diameter / stretch, random.Between(0, FullTurn) };
  for (double & bump : particle.bumps)
  {
    bump = irregularity * random.Between(-0.11, 0.11);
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
  intensities = Resampled(sharp,
                          GaussianResampling(sharp.width, box.Width(), start, fine, sigma),
                          GaussianResampling(sharp.height, box.Height(), start, fine, sigma),
                          Threads(1));
}

double
Shadow::Energy() const
{
  double squares = 0;
  std::for_each(intensities.Row(0), intensities.Row(intensities.height), [&](double grey) { squares += grey * grey; });
  return std::sqrt(squares);
}

void
Shadow::AddTo(View<float> image, double gain) const
{
  for (int y = std::max(0, box.top); y < std::min(image.height, box.bottom); ++y)
  {
    for (int x = std::max(0, box.left); x < std::min(image.width, box.right); ++x)
    {
      image.Row(y)[x] += static_cast<float>(gain * intensities.Row(y - box.top)[x - box.left]);
    }
  }
}

std::vector<Particle>
RandomCluster(ClusterKind kind, double diameter, RandomSampler & random)
{
  std::vector<Particle> particles;
  const double          tilt = random.Between(0, FullTurn);
  if (kind == ClusterKind::Linear)
  {
    const int casts = random.Count(8, 14);
    AddCasts(particles, Towards({}, tilt, -0.7 * casts), tilt, casts, diameter, random);
    const Point fork = Towards(particles[casts / 3].centre, tilt + 0.7, 1.2);
    AddCasts(particles, fork, tilt + 0.7, random.Count(4, 7), diameter, random);
    return particles;
  }

  const bool   round = kind == ClusterKind::Round;
  const int    count = round ? random.Count(6, 10) : random.Count(14, 32);
  const double radius = round ? random.Between(2.5, 4) : random.Between(4, 7);
  const Point  radii{ radius, radius * random.Between(round ? 0.8 : 0.55, 1) };
  for (int number = 0; number < count; ++number)
  {
    const Point  place = FreePlace(particles, radii, tilt, round ? 0.9 : 0.55, random);
    const double size = diameter * (round ? random.Scale(0.9, 1.15) : random.Scale(0.7, 1.45));
    particles.push_back(RandomParticle(place, size, round ? 0.1 : 1, random));
  }
  return particles;
}

Particle
RandomCoarse(Point centre, bool lucent, RandomSampler & random)
{
  const double diameter = random.Scale(0.8, 5);
  Particle     particle = RandomParticle(centre, diameter, lucent ? 0.15 : 0.9, random);
  particle.hollow = lucent ? 1 - random.Between(0.1, 0.3) / diameter : 0;
  particle.density = lucent ? 1 : 0.5;
  return particle;
}

std::vector<Particle>
VesselPlaques(const std::vector<Point> & path, double bore, RandomSampler & random)
{
  std::vector<Particle> plaques;
  const double          mottle = random.Between(0.1, 0.8);
  for (const double side : { -0.5, 0.5 })
  {
    bool calcified = true;
    for (std::size_t step = 1; step < path.size(); ++step)
    {
      calcified = random.Happens(calcified ? 0.85 : 0.35);
      const Point  along{ path[step].x - path[step - 1].x, path[step].y - path[step - 1].y };
      const double heading = std::atan2(along.y, along.x);
      const Point  wall = Towards(path[step], heading + FullTurn / 4, side * bore * random.Between(0.85, 1.05));
      Particle     plaque = RandomParticle(wall, random.Between(0.15, 0.3), 0.7, random);
      plaque.length = std::hypot(along.x, along.y) * random.Between(1.2, 2.6);
      plaque.angle = heading + 0.1 * random.Normal();
      plaque.density = random.Between(0.3, 0.9);
      if (calcified)
      {
        plaques.push_back(plaque);
        // The walls in front and behind show as a fainter mottle between the tracks.
        const Point between = Towards(path[step], heading + FullTurn / 4, side * bore * random.Uniform());
        plaques.push_back(RandomParticle(between, random.Between(0.2, 0.4), 1, random));
        plaques.back().density = mottle * random.Uniform();
      }
    }
  }
  return plaques;
}
} // namespace microcalc
