#include "Deposits.h"

#include "kernels/Convolution.h"
#include "simulation/Tissue.h"

namespace microcalc
{
namespace
{
struct Sphere
{
  Point  centre;
  double radius;
};

Plane
Zeros(int width, int height)
{
  Plane plane(width, height);
  std::fill(plane.Row(0), plane.Row(height), 0.0F);
  return plane;
}

class Depositor
{
public:
  Depositor(double side, double pitch, RandomSampler & random)
    : m_Side(side)
    , m_Pitch(pitch)
    , m_Random(random)
  {}

  /** Alike in size and density, but for some spread. */
  void
  AddCluster()
  {
    const bool crowded = m_Random.Happens(0.13);
    // Fine calcium often lies beside coarse.
    const Point  centre = !m_Taken.empty() && m_Random.Happens(0.5) ? m_Taken.back().centre : Anywhere();
    const bool   tight = !crowded && m_Random.Happens(0.45);
    const double spread = tight ? m_Random.Scale(0.4, 1.4) : m_Random.Scale(crowded ? 1.2 : 1.4, crowded ? 3 : 5);
    const double diameter = tight ? m_Random.Scale(0.16, 0.4) : m_Random.Scale(0.17, 0.55);
    const double gain = ClusterGain() * (tight ? 1.25 : 1);
    const double rods = m_Random.Happens(0.6) ? 0 : m_Random.Scale(0.05, 0.5);
    const double irregularity = m_Random.Happens(0.3) ? 0 : m_Random.Uniform();
    const double variety = m_Random.Scale(1.2, 2.4);
    const double count = crowded ? spread * spread * m_Random.Scale(4, 40) : m_Random.Scale(tight ? 5 : 4, 25);
    for (int left = static_cast<int>(count); left > 0; --left)
    {
      const double angle = m_Random.Between(0, FullTurn);
      const double uniform = m_Random.Uniform();
      const Point  at = Towards(centre, angle, spread * std::sqrt(crowded ? 5 * uniform : -2 * std::log(1 - uniform)));
      const double own = gain * m_Random.Scale(1 / variety, variety);
      if (m_Random.Happens(rods))
      {
        AddRod(
          CurveThrough(at, m_Random.Scale(0.6, 3), 0.05, m_Random.Scale(0.1, 1.5), m_Random), diameter, own, false);
      }
      else
      {
        AddSpeck(at, diameter * std::exp(0.3 * m_Random.Normal()), irregularity, own);
      }
    }
  }

  /** Casts along a duct, or the long smooth rods of secretory disease. */
  void
  AddDuct()
  {
    const bool   smooth = m_Random.Happens(0.5);
    const auto   path = CurveThrough(Anywhere(),
                                     m_Random.Happens(0.5) ? m_Random.Scale(1.2, 5) : m_Random.Scale(4, 25),
                                     0.05,
                                     m_Random.Scale(0.02, 0.2),
                                     m_Random);
    const double diameter = m_Random.Scale(0.22, 0.8);
    const double gain = ClusterGain();
    for (auto from = path.begin(); path.end() - from > 12;)
    {
      const auto steps =
        std::min<std::ptrdiff_t>(path.end() - from, 20 * m_Random.Scale(smooth ? 1.2 : 0.4, smooth ? 9 : 4));
      AddRod({ from, from + steps }, diameter, gain * m_Random.Scale(0.75, 1.25), smooth);
      from += std::min<std::ptrdiff_t>(path.end() - from, steps + 20 * (diameter + m_Random.Scale(0.2, 4)));
    }
  }

  void
  AddScattered(int count)
  {
    const double coarse = m_Random.Happens(0.5) ? 0.05 : m_Random.Between(0.1, 0.5);
    const double gain = m_Random.Scale(0.55, 1.4);
    for (; count > 0; --count)
    {
      const Point at = Anywhere();
      if (m_Random.Happens(coarse))
      {
        AddCoarse(at, m_Random.Scale(0.7, 2.2));
      }
      else
      {
        const double diameter = m_Random.Scale(0.22, 0.8);
        AddSpeck(at, diameter, m_Random.Happens(0.6) ? 0 : 0.6, gain * m_Random.Scale(0.7, 1.3));
      }
    }
  }

  /** Solid, lobed or hollow. A shell may have gaps. */
  void
  AddCoarse(Point at, double diameter)
  {
    const bool          hollow = m_Random.Happens(0.5);
    std::vector<Sphere> lobes{ { at, diameter / 2 } };
    const double        heading = m_Random.Between(0, FullTurn);
    const double        stretch = m_Random.Happens(0.4) ? 0 : m_Random.Between(0, 0.35) * diameter;
    for (int step = 1; step <= 4; ++step)
    {
      lobes.push_back(
        { Towards(at, heading, stretch * step / 4), diameter / 2 * (1 - 0.05 * step * stretch / diameter) });
    }
    const bool lobed = m_Random.Happens(hollow ? 0.2 : 0.6);
    for (int lobe = lobed ? m_Random.Count(2, 12) : 0; lobe > 0; --lobe)
    {
      const double angle = m_Random.Between(0, FullTurn);
      lobes.push_back(
        { Towards(at, angle, diameter * m_Random.Between(0.2, 0.55)), diameter * m_Random.Scale(0.1, 0.35) });
    }
    if (!hollow && m_Random.Happens(0.3))
    {
      // Dystrophic calcium is drawn out, as well as lumpy.
      lobes.clear();
      for (const Point & along : CurveThrough(at, 1.4 * diameter, diameter / 10, 1.5 / diameter, m_Random))
      {
        const double angle = m_Random.Between(0, FullTurn);
        lobes.push_back({ Towards(along, angle, diameter / 12), diameter * m_Random.Scale(0.14, 0.3) });
      }
    }
    Deposit deposit = Draw(diameter < 1 ? CalcificationKind::Speck : CalcificationKind::Coarse, lobes);
    if (hollow)
    {
      // Some rims show only where they are seen edge on.
      Hollow(deposit, lobes, std::min(0.3 * diameter, m_Random.Scale(0.04, 0.35)), m_Random.Happens(0.35) ? 8 : 1);
    }
    const double grain = m_Random.Scale(0.08, 0.2 + 0.12 * diameter);
    Mottle(deposit, grain, m_Random.Scale(0.08, 0.6), hollow && m_Random.Happens(0.3) ? m_Random.Between(-1, 0) : -9);
    Keep(
      std::move(deposit), lobes, hollow ? m_Random.Scale(0.5, 2.2) : m_Random.Scale(0.45, 1.8) / std::sqrt(diameter));
  }

  /** A tube whose wall is calcified in patches, so that it shows as two broken tracks with a mottle between. */
  void
  AddArtery()
  {
    const double        bore = m_Random.Scale(0.6, 2.8);
    std::vector<Sphere> tube;
    for (const Point & at :
         CurveThrough(Anywhere(), m_Random.Scale(9, 45), bore / 8, m_Random.Scale(0.03, 0.3), m_Random))
    {
      if (std::max(std::abs(at.x - m_Side / 2), std::abs(at.y - m_Side / 2)) < m_Side / 2 + 1)
      {
        tube.push_back({ at, bore / 2 });
      }
    }
    Deposit     deposit = Draw(CalcificationKind::Vascular, tube);
    const Plane blood = Blurred(deposit.thickness.values, 0, Threads(1));
    Hollow(deposit, tube, m_Random.Scale(0.04, 0.16));
    const double grain = m_Random.Scale(0.08, 0.3);
    Mottle(deposit, grain, m_Random.Scale(0.1, 0.6), m_Random.Between(-1.8, 0.5));
    Mottle(deposit, m_Random.Scale(0.5, 2.5), 0.25, m_Random.Between(-1.8, 0));

    const Plane  smooth = Blurred(deposit.thickness.values, 0.12 / m_Pitch, Threads(1));
    const float  top = *std::max_element(smooth.Row(0), smooth.Row(smooth.height));
    const double gain = m_Random.Scale(0.3, 1.5);
    std::transform(smooth.Row(0), smooth.Row(smooth.height), deposit.silhouette.Row(0), [top](float value) {
      return value > 0.28F * top ? 1.0F : 0.0F;
    });
    AddScaled(deposit.thickness.values, blood, m_Random.Between(0, 0.06) / gain);
    Keep(std::move(deposit), {}, gain);
  }

  /** So many specks that their shadows overlap. A reader would count the peaks. */
  void
  AddDenseCore()
  {
    const Sphere core{ Anywhere(), m_Random.Scale(2.5, 9) };
    const double blur = m_Random.Scale(0.06, 0.13);
    const double impulse = m_Random.Scale(0.16, 0.6) * FullTurn * std::pow(blur / m_Pitch, 2);
    Deposit      haze = Draw(CalcificationKind::Speck, { core });
    Plane &      values = haze.thickness.values;
    haze.silhouette = Zeros(values.width, values.height);
    values = Zeros(values.width, values.height);
    for (int left = static_cast<int>(core.radius * core.radius * m_Random.Scale(5, 35)); left > 0; --left)
    {
      const double angle = m_Random.Between(0, FullTurn);
      const Point  at =
        haze.thickness.Index(Towards(core.centre, angle, core.radius * std::pow(m_Random.Uniform(), 0.7)));
      values.Near(static_cast<int>(at.x), static_cast<int>(at.y)) +=
        static_cast<float>(impulse * m_Random.Scale(0.4, 1.8));
    }
    values = Blurred(values, blur / m_Pitch, Threads(1));

    const Plane detail = Blurred(values, 0.07 / m_Pitch, Threads(1));
    AddScaled(detail, Blurred(values, 0.3 / m_Pitch, Threads(1)), -1);
    const double least = 0.18 * *std::max_element(detail.Row(0), detail.Row(detail.height));
    const int    reach = static_cast<int>(0.2 / m_Pitch);
    for (int y = reach; y < detail.height - reach; ++y)
    {
      for (int x = reach; x < detail.width - reach; ++x)
      {
        bool isPeak = detail.Row(y)[x] > least;
        for (int row = y - reach; row <= y + reach && isPeak; ++row)
        {
          isPeak = *std::max_element(detail.Row(row) + x - reach, detail.Row(row) + x + reach + 1) <= detail.Row(y)[x];
        }
        if (isPeak)
        {
          Keep(Draw(CalcificationKind::Speck, { { haze.thickness.Position(x, y), 0.13 } }), {}, 0);
        }
      }
    }
    deposits.push_back(std::move(haze));
  }

  Point
  Anywhere()
  {
    return { m_Random.Between(0, m_Side), m_Random.Between(0, m_Side) };
  }

  std::vector<Deposit> deposits;

private:
  /** A few are far brighter than most, lest brightness alone be taken for dust or metal. */
  double
  ClusterGain()
  {
    return m_Random.Happens(0.08) ? m_Random.Scale(1.5, 10) : m_Random.Scale(0.45, 1.4);
  }

  void
  AddSpeck(Point at, double diameter, double irregularity, double gain)
  {
    std::vector<Sphere> lobes{ { at, diameter / 2 * (1 - 0.2 * irregularity) } };
    for (int lobe = irregularity > 0 ? m_Random.Count(1, 4) : 0; lobe > 0; --lobe)
    {
      const double angle = m_Random.Between(0, FullTurn);
      const Point  centre = Towards(lobes.back().centre, angle, diameter * irregularity * m_Random.Between(0.2, 0.55));
      lobes.push_back({ centre, diameter * m_Random.Between(0.22, 0.42) });
    }
    Keep(Draw(CalcificationKind::Speck, lobes), lobes, gain * std::min(1.0, std::pow(diameter / 0.4, -0.4)));
  }

  void
  AddRod(std::vector<Point> path, double diameter, double gain, bool smooth)
  {
    const bool branches = m_Random.Happens(smooth ? 0.05 : 0.25);
    if (branches)
    {
      const Point fork = path[path.size() / 2];
      const auto  branch = CurveThrough(fork, m_Random.Scale(1, 4), 0.05, 0.5, m_Random);
      path.insert(path.end(), branch.begin() + static_cast<std::ptrdiff_t>(branch.size() / 2), branch.end());
    }
    const double        unevenness = m_Random.Scale(smooth ? 0.03 : 0.08, smooth ? 0.25 : 0.35);
    const double        radius = std::max(0.08, diameter * m_Random.Scale(0.3, 0.5));
    const double        taper = branches ? 0 : m_Random.Between(0, 0.4);
    double              swelling = m_Random.Normal();
    std::vector<Sphere> spheres;
    for (const Point & at : path)
    {
      swelling = 0.9 * swelling + 0.44 * m_Random.Normal();
      const double along = (static_cast<double>(spheres.size()) + 1) / (static_cast<double>(path.size()) + 1);
      spheres.push_back({ at, radius * std::exp(unevenness * swelling) * std::pow(std::sin(Pi * along), taper) });
    }
    const bool slender = 0.05 * static_cast<double>(path.size()) > 4 * radius;
    Keep(Draw(slender ? CalcificationKind::Rod : CalcificationKind::Speck, spheres), spheres, gain);
  }

  /** Raises each pixel to the longest chord through the spheres, each made smaller by `inset`. */
  void
  Raise(const Layer & grid, View<float> thickness, const std::vector<Sphere> & spheres, double inset) const
  {
    for (const auto & [centre, radius] : spheres)
    {
      const Point  at = grid.Index(centre);
      const double reach = std::max(0.0, radius - inset) / m_Pitch;
      for (int y = static_cast<int>(at.y - reach); y <= at.y + reach; ++y)
      {
        for (int x = static_cast<int>(at.x - reach); x <= at.x + reach; ++x)
        {
          const double squared = reach * reach - (x - at.x) * (x - at.x) - (y - at.y) * (y - at.y);
          thickness.Row(y)[x] =
            std::max(thickness.Row(y)[x], static_cast<float>(2 * m_Pitch * std::sqrt(std::max(0.0, squared))));
        }
      }
    }
  }

  Deposit
  Draw(CalcificationKind kind, const std::vector<Sphere> & spheres) const
  {
    Point low = spheres.front().centre;
    Point high = low;
    for (const auto & [centre, radius] : spheres)
    {
      low = { std::min(low.x, centre.x - radius), std::min(low.y, centre.y - radius) };
      high = { std::max(high.x, centre.x + radius), std::max(high.y, centre.y + radius) };
    }
    const auto    index = [&](double mm) { return static_cast<int>(std::lround(mm / m_Pitch)); };
    const Box     box{ index(low.x - 0.3), index(low.y - 0.3), index(high.x + 0.3) + 1, index(high.y + 0.3) + 1 };
    Deposit       deposit{ kind,
                           { Zeros(box.Width(), box.Height()), m_Pitch, { box.left * m_Pitch, box.top * m_Pitch } },
                           Plane(box.Width(), box.Height()) };
    const Plane & values = deposit.thickness.values;
    Raise(deposit.thickness, values, spheres, 0);
    std::transform(values.Row(0), values.Row(values.height), deposit.silhouette.Row(0), [](float value) {
      return value > 0 ? 1.0F : 0.0F;
    });
    return deposit;
  }

  void
  Hollow(Deposit & deposit, const std::vector<Sphere> & spheres, double wall, double emptiness = 1) const
  {
    const Plane core = Zeros(deposit.silhouette.width, deposit.silhouette.height);
    Raise(deposit.thickness, core, spheres, wall);
    const Plane & values = deposit.thickness.values;
    std::transform(
      values.Row(0), values.Row(values.height), core.Row(0), values.Row(0), [&](double outer, double inner) {
        return static_cast<float>(std::max(0.0, outer - emptiness * inner));
      });
  }

  /** Multiplies by a log-normal texture, and leaves gaps where its normal value is under `gaps`. */
  void
  Mottle(Deposit & deposit, double grain, double depth, double gaps)
  {
    const Plane & values = deposit.thickness.values;
    const double  step = m_Pitch / grain / 1.3;
    const Plane   coarse = RandomNoise(
      static_cast<int>(values.width * step) + 3, static_cast<int>(values.height * step) + 3, 0, m_Random, Threads(1));
    const Plane noise = Resampled(coarse,
                                  GaussianResampling(coarse.width, values.width, 1, step, 0.7),
                                  GaussianResampling(coarse.height, values.height, 1, step, 0.7),
                                  Threads(1));
    std::transform(
      values.Row(0), values.Row(values.height), noise.Row(0), values.Row(0), [&](float value, float random) {
        const double normal = 2.5 * random;
        return value > 0
                 ? static_cast<float>(value * std::exp(depth * normal) * std::clamp(2 * (normal - gaps), 0.0, 1.0))
                 : 0;
      });
  }

  /** Unless it overlaps another, since two that do have no separate outlines. */
  void
  Keep(Deposit deposit, const std::vector<Sphere> & spheres, double gain)
  {
    for (const Sphere & one : spheres)
    {
      if (std::ranges::any_of(m_Taken, [&](const Sphere & other) {
            const double clear = one.radius + other.radius + m_Gap;
            return std::pow(one.centre.x - other.centre.x, 2) + std::pow(one.centre.y - other.centre.y, 2) <
                   clear * clear;
          }))
      {
        return;
      }
    }
    m_Taken.insert(m_Taken.end(), spheres.begin(), spheres.end());
    AddScaled(deposit.thickness.values, deposit.thickness.values, gain - 1);
    deposits.push_back(std::move(deposit));
  }

  double              m_Side;
  double              m_Pitch;
  RandomSampler &     m_Random;
  std::vector<Sphere> m_Taken;
  double              m_Gap = m_Random.Scale(0.08, 0.35);
};
} // namespace

std::vector<Point>
CurveThrough(Point middle, double length, double step, double curvature, RandomSampler & random)
{
  std::vector<Point> path(1);
  double             heading = random.Between(0, FullTurn);
  double             bend = random.Normal();
  const double       memory = std::exp(-step * curvature * 1.5);
  while (static_cast<double>(path.size()) * step < length)
  {
    bend = memory * bend + std::sqrt(1 - memory * memory) * random.Normal();
    heading += bend * curvature * step;
    path.push_back(Towards(path.back(), heading, step));
  }
  const Point own = path[path.size() / 2];
  for (Point & at : path)
  {
    at = { at.x - own.x + middle.x, at.y - own.y + middle.y };
  }
  return path;
}

std::vector<Deposit>
RandomDeposits(double side, double pitch, bool hard, RandomSampler & random)
{
  Depositor depositor(side, pitch, random);
  if (hard)
  {
    if (random.Happens(0.35))
    {
      depositor.AddDenseCore();
    }
    else
    {
      depositor.AddScattered(random.Count(1, 3));
    }
    return std::move(depositor.deposits);
  }
  if (random.Happens(0.16))
  {
    depositor.AddArtery();
  }
  for (int coarse = random.Happens(0.2) ? static_cast<int>(random.Scale(1, 4)) : 0; coarse > 0; --coarse)
  {
    const Point at = depositor.Anywhere();
    depositor.AddCoarse(at, random.Scale(1, 6.5));
  }
  for (int duct = random.Happens(0.3) ? static_cast<int>(random.Scale(1, 4)) : 0; duct > 0; --duct)
  {
    depositor.AddDuct();
  }
  for (int cluster = random.Happens(0.4) ? static_cast<int>(random.Scale(1, 2.5)) : 0; cluster > 0; --cluster)
  {
    depositor.AddCluster();
  }
  if (random.Happens(0.22))
  {
    depositor.AddScattered(static_cast<int>(random.Happens(0.6) ? random.Scale(1, 3) : random.Scale(4, 50)));
  }
  return std::move(depositor.deposits);
}
} // namespace microcalc
