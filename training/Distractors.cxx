#include "Distractors.h"

#include "kernels/Convolution.h"
#include "kernels/Statistics.h"
#include "microcalc/detail/MaskAlgebra.h"
#include "simulation/Tissue.h"

namespace microcalc
{
namespace
{
using Stroke = std::vector<Point>;

/** Calls visit(x, y, distance) for the pixels within some reach of a point. */
template <typename TVisit>
void
ForEachPixelNear(const Scene & scene, Point at, double reach, const TVisit & visit)
{
  const auto index = [&](double mm) { return static_cast<int>(std::floor(mm / scene.pitch)); };
  for (int y = std::max(0, index(at.y - reach)); y < std::min(scene.image.height, index(at.y + reach) + 2); ++y)
  {
    for (int x = std::max(0, index(at.x - reach)); x < std::min(scene.image.width, index(at.x + reach) + 2); ++x)
    {
      visit(x, y, std::sqrt(std::pow(x * scene.pitch - at.x, 2) + std::pow(y * scene.pitch - at.y, 2)));
    }
  }
}

void
AddBlob(Scene & scene, Point at, double width, double height)
{
  ForEachPixelNear(scene, at, 3.2 * width, [&](int x, int y, double distance) {
    scene.image.Row(y)[x] += static_cast<float>(height * std::exp(-0.5 * std::pow(distance / width, 2)));
  });
}

void
AddLigaments(Scene & scene, double density, RandomSampler & random)
{
  const double prominence = random.Scale(0.03, 0.12);
  const bool   parallel = random.Happens(0.3);
  Stroke       path;
  Point        middle;
  for (int count = static_cast<int>(random.Scale(1, 22)); count > 0; --count)
  {
    const double width = random.Scale(0.06, 0.3);
    const double height = density * prominence * random.Scale(0.4, 1.6) * std::pow(width / 0.15, 0.4);
    // One that starts on the last makes a fork or a crossing.
    const Point next =
      !parallel && !path.empty() && random.Happens(0.35) ? path[random.Below(path.size())] : scene.Anywhere(random);
    if (parallel && !path.empty())
    {
      std::for_each(
        path.begin(), path.end(), [&](Point & at) { at = { at.x + next.x - middle.x, at.y + next.y - middle.y }; });
    }
    else
    {
      const double length = random.Scale(7, 35);
      path = CurveThrough(next, length, 0.08, random.Scale(0.02, 0.35), random);
    }
    middle = next;
    AddStrand(scene.image, scene.pitch, path, width, height, random);
    if (random.Happens(0.25))
    {
      AddBlob(scene, next, std::max(0.12, width) * random.Between(1, 1.7), height * random.Between(0.3, 1));
    }
  }
}

void
AddVessel(Scene & scene, double density, RandomSampler & random)
{
  const double width = random.Scale(0.14, 0.7);
  const double height = density * width * random.Scale(0.12, 0.45);
  const Point  middle = scene.Anywhere(random);
  const double length = random.Scale(6, 40);
  Stroke       path = CurveThrough(middle, length, width / 2, random.Scale(0.1, 1), random);
  if (random.Happens(0.3))
  {
    path.resize(path.size() / 2 + 3);
  }
  AddStrand(scene.image, scene.pitch, path, width, height, random);
  for (int turn = random.Count(0, 3); turn > 0; --turn)
  {
    const Point at = turn == 1 ? middle : path[random.Below(path.size())];
    AddBlob(scene, at, width * random.Between(0.9, 1.3), height * random.Scale(0.7, 2.5));
  }
}

/** Pits that hold air, with a mesh of skin between them. */
void
AddPores(Scene & scene, double density, RandomSampler & random)
{
  const double width = random.Scale(0.13, 0.4);
  const double depth = density * width * random.Scale(0.2, 0.8) * (random.Happens(0.75) ? -1 : 0.45);
  const Point  centre = scene.Anywhere(random);
  const double spread = random.Scale(3, 9);
  for (int count = static_cast<int>(spread * spread / (width * width) * random.Scale(0.05, 0.4)); count > 0; --count)
  {
    const Point  at{ centre.x + spread * random.Normal(), centre.y + spread * random.Normal() };
    const double own = width * random.Scale(0.7, 1.4);
    AddBlob(scene, at, own, depth * random.Scale(0.5, 1.3));
  }
}

/** A mole, a cyst or a lymph node: round and sharp of edge, but of soft tissue. */
void
AddNodule(Scene & scene, double density, RandomSampler & random)
{
  const double radius = random.Scale(0.7, 4);
  const double own = density * random.Scale(0.03, 0.15);
  const double edge = random.Scale(0.05, 0.3);
  ForEachPixelNear(scene, scene.Anywhere(random), radius, [&](int x, int y, double distance) {
    const double depth = std::max(0.0, radius - distance);
    scene.image.Row(y)[x] +=
      static_cast<float>(2 * own * std::sqrt(depth * (radius + distance)) * std::min(1.0, depth / edge));
  });
}

/** A bar, a V, a ribbon, a ring or a coil. */
Stroke
ClipShape(Point centre, double size, RandomSampler & random)
{
  const int    shape = random.Count(0, 4);
  const double turn = random.Between(0, FullTurn);
  const double opening = random.Between(0.2, 1);
  Stroke       stroke;
  for (int step = -100; step <= 100; ++step)
  {
    const double               t = step / 100.0;
    const std::array<Point, 5> points{ { { t, 0 },
                                         { 2 * std::abs(t) - 1, opening * t },
                                         { 2 * t * t - 1, 2 * opening * t * (t * t - 0.55) },
                                         { std::cos(Pi * t * (0.7 + opening)), std::sin(Pi * t * (0.7 + opening)) },
                                         { t, 0.35 * std::sin(12 * opening * t) } } };
    stroke.push_back(
      Towards(Towards(centre, turn, points[shape].x * size / 2), turn + Pi / 2, points[shape].y * size / 2));
  }
  return stroke;
}

/** Strokes between the points of a grid, which is enough like letters. */
Stroke
Lettering(Point start, double size, RandomSampler & random)
{
  Stroke     stroke;
  const bool upright = random.Happens(0.5);
  for (int letter = random.Count(1, 7); letter > 0; --letter)
  {
    const auto corner = [&] { return Point{ 0.95 * letter + 0.3 * random.Count(0, 2), 0.5 * random.Count(0, 2) }; };
    Point      from = corner();
    for (int line = random.Count(2, 5); line > 0; --line)
    {
      const Point to = corner();
      for (int step = 0; step <= 40; ++step)
      {
        const Point at{ size * (from.x + (to.x - from.x) * step / 40), size * (from.y + (to.y - from.y) * step / 40) };
        stroke.push_back(upright ? Point{ start.x - at.x, start.y + at.y } : Point{ start.x + at.y, start.y - at.x });
      }
      from = to;
    }
  }
  return stroke;
}
} // namespace

void
AddSoftTissue(Scene & scene, double density, RandomSampler & random)
{
  if (random.Happens(0.7))
  {
    AddLigaments(scene, density, random);
  }
  for (int count = random.Happens(0.5) ? random.Count(1, 3) : 0; count > 0; --count)
  {
    AddVessel(scene, density, random);
  }
  if (random.Happens(0.12))
  {
    AddPores(scene, density, random);
  }
  if (random.Happens(0.12))
  {
    AddNodule(scene, density, random);
  }
}

void
AddForeignObject(Scene & scene, double density, RandomSampler & random)
{
  // A clip is put where the calcifications are.
  const Point  beside = scene.deposits.empty() ? scene.Anywhere(random)
                                               : scene.deposits[random.Below(scene.deposits.size())].thickness.origin;
  const double angle = random.Between(0, FullTurn);
  const Point  at = Towards(beside, angle, random.Between(1, 5));
  const int    kind = random.Count(0, 7);
  const double size = random.Scale(1.8, 5.5);
  const Stroke stroke = kind < 4    ? ClipShape(at, size, random)
                        : kind == 4 ? CurveThrough(at, 50, 0.04, 0.03, random)
                        : kind == 5 ? Stroke{ at }
                                    : Lettering(at, 0.8 * size, random);
  const double radius = kind == 5  ? random.Between(0.7, 1.3)
                        : kind > 5 ? size * random.Scale(0.04, 0.09)
                                   : random.Scale(0.12, 0.55);

  Plane cover(scene.image.width, scene.image.height);
  std::fill(cover.Row(0), cover.Row(cover.height), 0.0F);
  for (const Point & point : stroke)
  {
    ForEachPixelNear(scene, point, radius + scene.pitch, [&](int x, int y, double distance) {
      cover.Row(y)[x] =
        std::max(cover.Row(y)[x], std::min(1.0F, static_cast<float>((radius - distance) / scene.pitch + 0.5)));
    });
  }
  cover = Blurred(cover, random.Happens(0.5) ? 0 : random.Between(0.03, 0.08) / scene.pitch, Threads(1));
  const double level = scene.image.Near(static_cast<int>(at.x / scene.pitch), static_cast<int>(at.y / scene.pitch)) +
                       density * random.Scale(kind == 5 ? 2.5 : 0.7, 12);
  std::transform(
    cover.Row(0), cover.Row(cover.height), scene.image.Row(0), scene.image.Row(0), [&](double share, double grey) {
      return static_cast<float>(grey + share * (level - grey));
    });
  scene.Hide(cover, 0.3F);
  scene.isExact = true;
}

void
AddEdge(Scene & scene, double noise, RandomSampler & random)
{
  const Point  corner = scene.Anywhere(random);
  const double first = random.Happens(0.6) ? random.Between(0, FullTurn) : random.Count(0, 3) * FullTurn / 4 + 0.01;
  const double second = first + (random.Happens(0.7) ? 0 : random.Between(0.5, 3.14));
  const double softness = random.Scale(0.02, 0.6);
  const double height = noise * random.Scale(4, 200) * (random.Happens(0.4) ? 1 : -1);
  const double kept = random.Happens(0.5) ? 1 : random.Happens(0.4) ? 0 : random.Scale(0.02, 0.5);
  const double bend = random.Happens(0.5) ? 0 : 0.02 * random.Normal();
  const double fold = kept == 1 && random.Happens(0.6) ? random.Scale(0.3, 4) : 1e9;
  const double line = random.Happens(0.3) ? std::min(std::abs(height), noise * random.Scale(2, 20)) : 0;
  const double margin = kept < 1 && random.Happens(0.7) ? random.Between(0, 2) : -1e9;
  const double level =
    scene.image.Near(static_cast<int>(corner.x / scene.pitch), static_cast<int>(corner.y / scene.pitch));
  const std::array<Point, 2> normals{ Towards({}, first, 1), Towards({}, second, 1) };

  const Plane               hidden(scene.image.width, scene.image.height);
  std::vector<std::uint8_t> searched(scene.image.width);
  RunLengthMask             region;
  for (int y = 0; y < scene.image.height; ++y)
  {
    for (int x = 0; x < scene.image.width; ++x)
    {
      const Point  at{ x * scene.pitch - corner.x, y * scene.pitch - corner.y };
      const auto   along = [&](Point normal) { return at.x * normal.x + at.y * normal.y; };
      const double depth = std::min(along(normals[0]), along(normals[1]) + (second > first + 2.8 ? 2 : 0)) +
                           bend * (at.x * at.x + at.y * at.y);
      const double cover = statistics::Logistic(depth / softness);
      float &      grey = scene.image.Row(y)[x];
      grey += static_cast<float>(cover * (height / (1 + std::pow(depth / fold, 2)) + (kept - 1) * (grey - level)) +
                                 4 * line * cover * (1 - cover));
      hidden.Row(y)[x] = static_cast<float>(cover * (1 - kept));
      searched[x] = depth < -margin;
    }
    AppendNonZero(searched.data(), scene.image.width, y, region);
  }
  scene.Hide(hidden, 0.4F);
  scene.region = 8 * Area(region) > Area(scene.region) ? region : scene.region;
}
} // namespace microcalc
