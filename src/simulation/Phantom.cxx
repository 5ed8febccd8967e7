#include "simulation/Phantom.h"

#include "simulation/Artefacts.h"
#include "simulation/Calcium.h"
#include "simulation/Tissue.h"

namespace microcalc
{
namespace
{
constexpr double DetectorWidthMm = 140;
constexpr double DetectorHeightMm = 200;
/** Log attenuation for each millimetre of calcium, over that of tissue and with scatter. */
constexpr double CalciumContrast = 0.5;

/** A left breast, with the chest wall at x = 0. Positions are millimetres. */
struct BreastForm
{
  double depth;
  double halfHeight;
  bool   oblique;

  /** About the distance under the skin, and negative in the air. */
  double
  UnderSkin(Point at) const
  {
    const double y = at.y - DetectorHeightMm / 2 - (oblique ? 0.25 * at.x - 12 : 0);
    const double span = halfHeight * (oblique && y < 0 ? 1.25 : 1);
    return (1 - std::sqrt(at.x * at.x / (depth * depth) + y * y / (span * span))) * std::min(depth, halfHeight);
  }

  /** What remains of the breast's bulk once its thickness is equalized, as it is for presentation. */
  double
  Bulk(Point at, double underSkin) const
  {
    const double muscle = oblique ? 0.25 / (1 + std::exp((at.x + 0.42 * at.y - 42) / 0.8)) : 0;
    return 0.75 + 0.3 * std::min(1.0, underSkin / 30) + 0.12 * std::exp(-underSkin / 1.2) + muscle;
  }

  Point
  RandomPlace(double x, RandomSampler & random) const
  {
    Point at{ x, 0 };
    while (UnderSkin(at) < 18)
    {
      at.y = random.Between(20, DetectorHeightMm - 20);
    }
    return at;
  }
};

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
      for (int x = 0; x < image.width && x * m_Pitch < m_Form.depth; ++x)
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
AddCluster(Exposure & exposure, ClusterKind kind, Point at, const PhantomOptions & options, RandomSampler & random)
{
  PhantomLesion lesion{ { at.x / options.pitch, at.y / options.pitch }, 0, kind != ClusterKind::Round };
  for (Particle particle : RandomCluster(kind,
                                         options.snr > 0              ? 0.25
                                         : kind == ClusterKind::Round ? 0.48
                                                                      : 0.38,
                                         random))
  {
    const double reach = std::hypot(particle.centre.x, particle.centre.y) + particle.length / 2;
    lesion.radius = std::max(lesion.radius, reach / options.pitch);
    particle.centre = { at.x + particle.centre.x, at.y + particle.centre.y };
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
  const auto somewhere = [&] { return form.RandomPlace(random.Between(8, form.depth - 35), random); };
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
    const Point at = form.RandomPlace(random.Between(8, form.depth - 35), random);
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
  RandomSampler study = RandomSampler(options.seed).Fork();
  const bool    left = number % 2 == 1;
  BreastForm    form{ study.Between(95, 120), study.Between(68, 82), number >= 2 };
  const auto    blur = study.Between(0.03, 0.06);
  const auto    dose = study.Scale(0.7, 1.4);
  const bool    diseased = study.Happens(0.5) == left;
  const auto    malignantKind = study.Happens(0.6) ? ClusterKind::Pleomorphic : ClusterKind::Linear;
  // A lesion lies as deep in one view as in the other.
  std::array<double, 2> depths{ study.Between(18, 26), study.Between(58, 66) };
  if (study.Happens(0.5))
  {
    std::swap(depths[0], depths[1]);
  }
  RandomSampler random = study.Fork();
  for (int earlier = 0; earlier < number; ++earlier)
  {
    random = study.Fork();
  }

  PhantomView view{ left ? "L" : "R", form.oblique ? "MLO" : "CC", {}, {} };
  Exposure    exposure(options, form, blur, dose, random, threads);
  for (std::size_t lesion = 0; diseased && lesion < depths.size(); ++lesion)
  {
    const Point at = form.RandomPlace(depths[lesion], random);
    view.lesions.push_back(AddCluster(exposure, lesion == 0 ? malignantKind : ClusterKind::Round, at, options, random));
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
