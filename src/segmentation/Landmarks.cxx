#include "segmentation/Landmarks.h"

#include "kernels/PointGrid.h"
#include "kernels/Statistics.h"
#include "microcalc/detail/Stages.h"

namespace microcalc
{
namespace
{
constexpr double LeastWallMm = 60;
constexpr int    SkinRays = 180;
/** How consistent the step along the muscle's edge must be, from -1 to 1. */
constexpr double LeastMuscleEdge = 0.35;
/** A shorter edge is more easily mimicked by tissue, and must be more consistent. A row is 2 mm. */
constexpr double UsualMuscleRows = 45;

/** The breast as seen from one side of its box, in millimetres: x runs out from that side, and y along it. */
class BreastFrame
{
public:
  /** The sides are left, right, top and bottom. */
  BreastFrame(const Cells & cells, const Plane & greys, const Box & box, int side)
    : m_Greys(greys)
    , m_Cell(cells.size)
    , m_Origin{ (side == 1 ? box.right : box.left) * m_Cell.x, (side == 3 ? box.bottom : box.top) * m_Cell.y }
    , m_IsTurned(side >= 2)
    , m_Sign(side % 2 == 0 ? 1 : -1)
    , depth(m_IsTurned ? box.Height() * m_Cell.y : box.Width() * m_Cell.x)
    , length(m_IsTurned ? box.Width() * m_Cell.x : box.Height() * m_Cell.y)
  {}

  /** From the image's corner. */
  Point
  InImage(Point at) const
  {
    return m_IsTurned ? Point{ m_Origin.x + at.y, m_Origin.y + m_Sign * at.x }
                      : Point{ m_Origin.x + m_Sign * at.x, m_Origin.y + at.y };
  }

  bool
  IsInImage(Point at) const
  {
    const Point mm = InImage(at);
    return mm.x >= 0 && mm.y >= 0 && mm.x < m_Greys.width * m_Cell.x && mm.y < m_Greys.height * m_Cell.y;
  }

  /** NaN outside the breast. */
  double
  Grey(Point at) const
  {
    const Point mm = InImage(at);
    return IsInImage(at) ? m_Greys.Near(static_cast<int>(mm.x / m_Cell.x), static_cast<int>(mm.y / m_Cell.y))
                         : statistics::Undefined;
  }

  bool
  Holds(Point at) const
  {
    return !std::isnan(Grey(at));
  }

  /** The length of the breast's cut along this side. */
  double
  Chord() const
  {
    int millimetres = 0;
    for (int y = 0; y < length; ++y)
    {
      millimetres += Holds({ 5, y + 0.5 }) ? 1 : 0;
    }
    return millimetres;
  }

private:
  const Plane & m_Greys;
  Spacing       m_Cell;
  Point         m_Origin;
  bool          m_IsTurned;
  double        m_Sign;

public:
  double depth;
  double length;
};

Plane
GreysWithin(const Cells & cells, const RunLengthMask & breast)
{
  Plane greys(cells.means.width, cells.means.height);
  std::fill(greys.Row(0), greys.Row(greys.height), NAN);
  for (const Run & run : breast)
  {
    std::copy(cells.means.Row(run.y) + run.begin, cells.means.Row(run.y) + run.end, greys.Row(run.y) + run.begin);
  }
  return greys;
}

/** Where rays from the middle of the chest wall last leave the breast. */
std::vector<Point>
TraceSkin(const BreastFrame & frame)
{
  std::vector<Point> skin;
  for (int ray = 1; ray < SkinRays; ++ray)
  {
    const Point heading{ std::sin(Pi * ray / SkinRays), -std::cos(Pi * ray / SkinRays) };
    const auto  at = [&](double mm) { return Point{ mm * heading.x, frame.length / 2 + mm * heading.y }; };
    double      reach = std::min(frame.depth / heading.x, frame.length / 2 / (std::abs(heading.y) + 1e-9));
    while (reach > 0 && !frame.Holds(at(reach)))
    {
      reach -= CellMm / 2;
    }
    if (at(reach).x > 3 && frame.IsInImage(at(reach + 2)))
    {
      skin.push_back(at(reach));
    }
  }
  return skin;
}

/** How much darker it is beyond a place than before it, less the fall that the breast's thinning explains. */
double
StepAt(const BreastFrame & frame, Point at)
{
  const auto   grey = [&](double mm) { return frame.Grey({ at.x + mm, at.y }); };
  const double beyond = grey(2);
  return (grey(-2) - beyond + grey(-1) - grey(1)) / 2 - std::max(0.0, (beyond - grey(8)) / 2);
}

/** The line across a corner at the chest wall along which the step is most consistent. */
std::optional<std::array<Point, 2>>
FindMuscle(const BreastFrame & frame)
{
  // On a grid of 1 mm by 2.
  Plane               steps(static_cast<int>(frame.depth), static_cast<int>(frame.length / 2));
  std::vector<double> sizes;
  for (int row = 0; row < steps.height; ++row)
  {
    for (int x = 0; x < steps.width; ++x)
    {
      const double step = StepAt(frame, { x + 0.5, 2.0 * row + 1 });
      steps.Row(row)[x] = static_cast<float>(step);
      sizes.insert(sizes.end(), std::isnan(step) ? 0 : 1, std::abs(step));
    }
  }
  const auto usual = static_cast<float>(statistics::Quantile(sizes, 0.5));
  std::for_each(steps.Row(0), steps.Row(steps.height), [&](float & step) {
    step = std::isnan(step) || step == 0 ? 0 : step / (std::abs(step) + usual);
  });

  double                              best = 0;
  std::optional<std::array<Point, 2>> edge;
  for (const bool atTop : { true, false })
  {
    for (int width = 12; width < std::min(steps.width, 130); width += 2)
    {
      // The muscle is longer than it is wide, and leaves the far end of the chest wall free.
      for (int rows = std::max(22, width / 3); rows < 0.9 * steps.height; rows += 2)
      {
        double sum = 0;
        for (int row = 0; row < rows; ++row)
        {
          sum += steps.Row(atTop ? row : steps.height - 1 - row)[width * (rows - row) / rows];
        }
        // Images are seldom upside down, and a fold of the abdomen looks much like the muscle.
        if (const double score = sum / std::sqrt(rows) * (atTop ? 1 : 0.4); score > best)
        {
          best = score;
          const double               end = atTop ? 0 : frame.length;
          const std::array<Point, 2> line{ { { width + 0.5, end }, { 0.5, end + (atTop ? 2 : -2) * rows } } };
          edge = sum > LeastMuscleEdge * std::max(1.0 * rows, std::sqrt(UsualMuscleRows * rows)) ? std::optional(line)
                                                                                                 : std::nullopt;
        }
      }
    }
  }
  return edge;
}

/** How far the skin at a point stands out from the chord between the points some way to either side. */
double
BulgeAt(const std::vector<Point> & skin, std::size_t index, double reachMm)
{
  const auto isFar = [&](Point other) { return Distance(other, skin[index]) >= reachMm; };
  const auto after = std::find_if(skin.begin() + index, skin.end(), isFar);
  const auto before = std::find_if(skin.rend() - index, skin.rend(), isFar);
  return after == skin.end() || before == skin.rend() ? 0 : -SideOfLine(skin[index], *before, *after);
}

/** A nipple in profile is a small bulge. Any other lies about where the skin is farthest from the chest wall. */
Point
FindNipple(const std::vector<Point> & skin, const std::array<Point, 2> & wall, double length)
{
  std::vector<double> scores;
  for (std::size_t index = 0; index < skin.size(); ++index)
  {
    // On a smooth curve, twice the reach gives four times the bulge.
    const double bulge = (4 * BulgeAt(skin, index, 9) - BulgeAt(skin, index, 18)) / 3;
    const double depth = std::abs(SideOfLine(skin[index], wall[0], wall[1]));
    // An arm or the abdomen may reach farther than the breast does.
    const bool isAtEnd = skin[index].y < 0.15 * length || skin[index].y > 0.9 * length;
    scores.push_back(isAtEnd ? 0 : depth + 8 * std::clamp(bulge - 0.7, 0.0, 2.5));
  }
  // The middle of a flat maximum is steadier than its highest point.
  const auto best = std::max_element(scores.begin(), scores.end());
  const auto isLower = [&](double score) { return score < *best - 1.5; };
  const auto after = std::find_if(best, scores.end(), isLower);
  const auto first = std::find_if(std::make_reverse_iterator(best), scores.rend(), isLower).base();
  return skin[((first - scores.begin()) + (after - 1 - scores.begin())) / 2];
}

template <typename TMove>
Anatomy
Moved(Anatomy anatomy, const TMove & move)
{
  std::transform(anatomy.skinLine.begin(), anatomy.skinLine.end(), anatomy.skinLine.begin(), move);
  anatomy.nipple = move(anatomy.nipple);
  anatomy.chestWall = { move(anatomy.chestWall[0]), move(anatomy.chestWall[1]) };
  return anatomy;
}
} // namespace

std::optional<Anatomy>
FindAnatomy(const Cells & cells, const RunLengthMask & breast, Spacing spacing)
{
  if (breast.empty())
  {
    return std::nullopt;
  }
  const Plane           greys = GreysWithin(cells, breast);
  const Box             box = BoundingBox(breast);
  std::array<double, 4> chords{};
  for (int side = 0; side < 4; ++side)
  {
    chords[side] = BreastFrame(cells, greys, box, side).Chord();
  }
  const auto side = static_cast<int>(std::max_element(chords.begin(), chords.end()) - chords.begin());
  if (chords[side] < LeastWallMm || chords[side ^ 1] > 0.75 * chords[side])
  {
    return std::nullopt;
  }
  const BreastFrame frame(cells, greys, box, side);
  Anatomy           anatomy;
  anatomy.skinLine = TraceSkin(frame);
  if (anatomy.skinLine.size() < SkinRays / 2 || frame.depth < 20)
  {
    return std::nullopt;
  }
  const auto muscle = FindMuscle(frame);
  anatomy.hasMuscle = muscle.has_value();
  anatomy.chestWall = muscle.value_or(std::array<Point, 2>{ { { 0, 0 }, { 0, frame.length } } });
  anatomy.nipple = FindNipple(anatomy.skinLine, anatomy.chestWall, frame.length);
  return Moved(std::move(anatomy), [&](Point at) {
    const Point mm = frame.InImage(at);
    return Point{ std::max(0.0, std::floor(mm.x / spacing.x)), std::max(0.0, std::floor(mm.y / spacing.y)) };
  });
}

std::optional<Anatomy>
Shifted(std::optional<Anatomy> anatomy, int x, int y)
{
  const auto shift = [&](Point at) { return Point{ at.x + x, at.y + y }; };
  return anatomy ? std::optional(Moved(std::move(*anatomy), shift)) : std::nullopt;
}
} // namespace microcalc
