#include "simulation/Phantom.h"

#include "simulation/Artefacts.h"
#include "kernels/PointGrid.h"
#include "simulation/PhantomLayout.h"
#include "simulation/Tissue.h"

namespace microcalc
{
namespace
{
/** Log attenuation for each millimetre of calcium, over that of tissue and with scatter. */
constexpr double CalciumContrast = 0.5;

/** One exposure: what is added to it is blurred by its detector, and scaled against its noise. */
class Exposure
{
public:
  Exposure(const PhantomOptions & options,
           const BreastForm &     form,
           double                 blur,
           double                 dose,
           RandomSampler &        random,
           const Threads &        threads)
    : m_Form(form)
    , m_Pitch(options.pitch)
    , m_Blur(blur)
    , m_Noise(0.0016 / (options.pitch * std::sqrt(dose)))
    , image(RandomTissue(static_cast<int>(DetectorWidthMm / m_Pitch),
                         static_cast<int>(DetectorHeightMm / m_Pitch),
                         m_Pitch,
                         1,
                         random,
                         threads))
  {
    ForEachPixel(threads, [&](int x, int y, double underSkin) {
      float & grey = image.Row(y)[x];
      grey = static_cast<float>(m_Form.Bulk({ x * m_Pitch, y * m_Pitch }, underSkin) +
                                grey * std::min(1.0, 0.2 + underSkin / 15));
    });
  }

  void
  Add(Particle particle)
  {
    particle.density *= CalciumContrast;
    Shadow(particle, m_Pitch, m_Blur).AddTo(image);
  }

  void
  AddAtSignalToNoise(const Particle & particle, double ratio)
  {
    const Shadow shadow(particle, m_Pitch, m_Blur);
    const float  tissue = image.Near(shadow.box.left, shadow.box.top);
    shadow.AddTo(image, ratio * NoiseAt(tissue) / shadow.Energy());
  }

  /** Adds the quantum noise, and leaves the air at 0. */
  void
  Expose(RandomSampler & random, const Threads & threads)
  {
    const Plane noise = RandomNoise(image.width, image.height, 0, random, threads);
    Plane       exposed(image.width, image.height);
    std::fill(exposed.Row(0), exposed.Row(exposed.height), 0.0F);
    ForEachPixel(threads, [&](int x, int y, double underSkin) {
      const float grey = image.Row(y)[x];
      exposed.Row(y)[x] = static_cast<float>((grey + NoiseAt(grey) * noise.Row(y)[x]) * std::min(1.0, underSkin / 0.4));
    });
    image = std::move(exposed);
  }

  /** Fewer photons get through where the breast is dense. */
  double
  NoiseAt(double grey) const
  {
    return m_Noise * std::exp((grey - 1) / 2);
  }

private:
  template <typename TVisit>
  void
  ForEachPixel(const Threads & threads, const TVisit & visit) const
  {
    threads.For(image.height, [&](int y) {
      for (int x = 0; x < image.width && x * m_Pitch < m_Form.depth + 6; ++x)
      {
        if (const double underSkin = m_Form.UnderSkin({ x * m_Pitch, y * m_Pitch }); underSkin > 0)
        {
          visit(x, y, underSkin);
        }
      }
    });
  }

  BreastForm m_Form;
  double     m_Pitch;
  double     m_Blur;
  double     m_Noise;

public:
  Plane image;
};

PhantomLesion
AddCluster(Exposure &             exposure,
           const PlacedCluster &  cluster,
           bool                   oblique,
           const PhantomOptions & options,
           RandomSampler &        random)
{
  const Point   at = cluster.centres[oblique ? 1 : 0];
  PhantomLesion lesion{ { at.x / options.pitch, at.y / options.pitch }, 0, cluster.malignant, cluster.quadrant };
  for (const Particle & particle : cluster.particles[oblique ? 1 : 0])
  {
    lesion.radius = std::max(lesion.radius, (Distance(particle.centre, at) + particle.length / 2) / options.pitch);
    if (options.snr > 0)
    {
      exposure.AddAtSignalToNoise(particle, options.snr * random.Between(1, 1.5));
    }
    else
    {
      exposure.Add(particle);
    }
  }
  return lesion;
}

void
AddBenignCalcium(Exposure & exposure, const BreastForm & form, double pitch, RandomSampler & random)
{
  const auto somewhere = [&] { return form.RandomPlace(random); };
  for (const bool lucent : { false, true })
  {
    const Point at = somewhere();
    exposure.Add(RandomCoarse(at, lucent, random));
  }
  for (int single = 0; single < 4; ++single)
  {
    const Point at = somewhere();
    exposure.Add(RandomParticle(at, random.Scale(0.3, 0.7), 0.1, random));
  }
  const Point  start = somewhere();
  const auto   artery = RandomPath(start, random.Between(25, 50), 0.35, 0.16, random);
  const double bore = random.Between(0.8, 1.8);
  AddStrand(exposure.image, pitch, artery, bore / 2.5, 0.06, random);
  for (const Particle & plaque : VesselPlaques(artery, bore, random))
  {
    exposure.Add(plaque);
  }
}

void
AddFaults(Exposure & exposure, const BreastForm & form, double pitch, RandomSampler & random)
{
  const auto somewhere = [&] {
    const Point at = form.RandomPlace(random);
    return Point{ at.x / pitch, at.y / pitch };
  };
  const std::array<Point, 3> places{ somewhere(), somewhere(), somewhere() };
  AddDust(exposure.image, pitch, places[0], 12 * exposure.NoiseAt(1), random);
  AddScannerLine(exposure.image, places[1], 3 * exposure.NoiseAt(1), 0.8, random);
  AddDeadPixels(exposure.image, pitch, places[2], 1, random);
}

/** Burns in the side as a radiographer's marker would show it: a letter of dots, which a search must pass over. */
void
AddMarker(View<float> image, double pitch, bool left)
{
  const std::string dots = left ? "#...#...#...#...####" : "###.#..####.#.#.#..#";
  for (std::size_t dot = 0; dot < dots.size(); ++dot)
  {
    const std::size_t row = dot / 4;
    const Point       at{ (left ? DetectorWidthMm - 20 : 14) + 1.5 * static_cast<double>(dot % 4),
                          12 + 1.5 * static_cast<double>(row) };
    Shadow(Particle{ at, 0.9, 0.9 }, pitch, 0).AddTo(image, dots[dot] == '#' ? 2 : 0);
  }
}
} // namespace

PhantomView
SimulateView(const PhantomOptions & options, int number, const Threads & threads)
{
  RandomSampler                   study = RandomSampler(options.seed).Fork();
  const bool                      left = number % 2 == 1;
  const bool                      oblique = number >= 2;
  const auto                      depth = study.Between(95, 120);
  const auto                      halfHeight = study.Between(68, 82);
  const std::array<BreastForm, 2> forms{ { { depth, halfHeight, false }, { depth, halfHeight, true } } };
  const BreastForm &              form = forms[oblique ? 1 : 0];
  const auto                      blur = study.Between(0.03, 0.06);
  const auto                      dose = study.Scale(0.7, 1.4);
  const bool                      diseased = study.Happens(0.5) == left;
  const auto                      scattered = study.Scale(15, 200);
  RandomSampler                   lesions = study.Fork();
  const auto    clusters = RandomClusters(forms, diseased ? options.clusters : 0, options.snr > 0 ? 0.25 : 0, lesions);
  RandomSampler random = study.Fork();
  for (int earlier = 0; earlier < number; ++earlier)
  {
    random = study.Fork();
  }

  PhantomView view{ left ? "L" : "R", oblique ? "MLO" : "CC", {}, {} };
  Exposure    exposure(options, form, blur, dose, random, threads);
  for (const PlacedCluster & cluster : clusters)
  {
    view.lesions.push_back(AddCluster(exposure, cluster, oblique, options, random));
  }
  const auto add = [&](const std::vector<Particle> & particles) {
    std::for_each(particles.begin(), particles.end(), [&](const Particle & particle) { exposure.Add(particle); });
  };
  if (options.diffuse)
  {
    add(DiffuseCalcium(form, static_cast<int>(scattered * random.Scale(0.6, 1.6)), random));
  }
  if (options.skin)
  {
    add(SkinCalcium(form, random));
  }
  if (options.distractors)
  {
    AddBenignCalcium(exposure, form, options.pitch, random);
  }
  exposure.Expose(random, threads);
  if (options.distractors)
  {
    AddFaults(exposure, form, options.pitch, random);
  }

  view.intensities = std::move(exposure.image);
  if (!left)
  {
    threads.For(view.intensities.height,
                [&](int y) { std::reverse(view.intensities.Row(y), view.intensities.Row(y + 1)); });
    for (PhantomLesion & lesion : view.lesions)
    {
      lesion.centre.x = view.intensities.width - 1 - lesion.centre.x;
    }
  }
  AddMarker(view.intensities, options.pitch, left);
  std::for_each(view.intensities.Row(0), view.intensities.Row(view.intensities.height), [](float & grey) {
    grey = std::floor(std::clamp(1600 * grey, 0.0F, 4095.0F));
  });
  return view;
}
} // namespace microcalc
