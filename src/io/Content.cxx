#include "io/Content.h"

#include "features/Geometry.h"
#include "kernels/Statistics.h"
#include "microcalc/detail/ItkBridge.h"
#include "microcalc/Reading.h"
#include "support/Text.h"

namespace microcalc
{
namespace
{
using statistics::Quantile;

/** A coarse view of an image, from a few pixels of each tile. It needs no spacing. */
class Thumbnail
{
public:
  /** A sign of -1 inverts it. */
  Thumbnail(Pixels image, int sign)
    : m_Step(std::max(4, std::max(image.width, image.height) / 112))
    , m_Means(std::max(1, image.width / m_Step), std::max(1, image.height / m_Step))
  {
    for (int tile = 0; tile < m_Means.width * m_Means.height; ++tile)
    {
      const int left = tile % m_Means.width * m_Step + m_Step / 2 - 2;
      const int top = tile / m_Means.width * m_Step + m_Step / 2 - 2;
      float     sum = 0;
      for (int pixel = 0; pixel < 16; ++pixel)
      {
        sum += image.Near(left + pixel % 4, top + pixel / 4);
      }
      m_Means.data[tile] = sign * sum / 16;
    }
  }

  double
  QuantileIn(const RunLengthMask & shape, double share) const
  {
    std::vector<float> values;
    for (const Run & run : shape)
    {
      values.insert(values.end(), m_Means.Row(run.y) + run.begin, m_Means.Row(run.y) + run.end);
    }
    return Quantile(std::move(values), share);
  }

  /** The tiles between two levels that differ from most of their neighbours by no more than a tolerance. */
  RunLengthMask
  Flat(double least, double most, double tolerance) const
  {
    RunLengthMask             shape;
    std::vector<std::uint8_t> flags(m_Means.width);
    for (int y = 0; y < m_Means.height; ++y)
    {
      for (int x = 0; x < m_Means.width; ++x)
      {
        const float mean = m_Means.Row(y)[x];
        int         alike = 0;
        for (int beside = 0; beside < 9 && mean >= least && mean <= most; ++beside)
        {
          alike += std::abs(m_Means.Near(x + beside % 3 - 1, y + beside / 3 - 1) - mean) <= tolerance ? 1 : 0;
        }
        flags[x] = alike >= 6;
      }
      AppendNonZero(flags.data(), m_Means.width, y, shape);
    }
    return Opened(shape, 1);
  }

  RunLengthMask
  Opened(const RunLengthMask & shape, int tiles) const
  {
    return Intersection(Dilated(ErodedBySquare(shape, tiles, tiles, Bounds()), 1.5 * tiles, 1.5 * tiles), shape);
  }

  Box
  Bounds() const
  {
    return m_Means.Bounds();
  }

private:
  int   m_Step;
  Plane m_Means;
};

double
ShareIn(const RunLengthMask & whole, const RunLengthMask & part)
{
  return static_cast<double>(Area(Intersection(whole, part))) / static_cast<double>(Area(whole));
}

/** How much of a body lies within the arc along which it meets the air. 0 for a straight margin, and for an implant,
 * which bulges into the body. */
double
Enclosure(const RunLengthMask & body, const RunLengthMask & air)
{
  const RunLengthMask outline = Intersection(body, Dilated(air, 3, 3));
  return outline.empty() ? 0
                         : ShareIn(body, PixelsInside(ConvexHull(outline))) *
                             std::min(1.0, Area(outline) / (4 * std::sqrt(Area(body))));
}

struct Air
{
  double level = 0;
  bool   isLinear = false; ///< The pixels are a detector's counts, of which tissue lets through a few in a hundred.
};

/** Flat air at the bright end of the greys, if it borders the outline of a breast. */
std::optional<Air>
FindBrightAir(const Thumbnail & tiles)
{
  const RunLengthMask all = Filled(tiles.Bounds());
  const double        black = tiles.QuantileIn(all, 0.005);
  const double        white = tiles.QuantileIn(all, 0.995);
  const double        range = white - black;
  const RunLengthMask bright = tiles.Flat(white - 0.25 * range, INFINITY, 0.015 * range);
  if (range <= 0 || ShareIn(all, bright) < 0.04)
  {
    return std::nullopt;
  }
  // Tissue that lets few photons through is nearly flat too, so padding must be flatter than that.
  const RunLengthMask              padding = tiles.Flat(-INFINITY, black + 0.15 * range, 0.0005 * range);
  const std::vector<RunLengthMask> bodies =
    ConnectedComponents(tiles.Opened(Difference(all, Union(bright, padding)), 2));
  if (bodies.empty())
  {
    return std::nullopt;
  }
  const RunLengthMask body = WithoutHoles(*std::ranges::max_element(
    bodies, [](const RunLengthMask & a, const RunLengthMask & b) { return Area(a) < Area(b); }));
  const double        level = tiles.QuantileIn(bright, 0.5);
  const double        tissue = tiles.QuantileIn(body, 0.5);
  const bool          isAir =
    ShareIn(bright, tiles.Flat(white - 0.25 * range, INFINITY, 0.004 * range)) > 0.35 && Enclosure(body, bright) > 0.15;
  // A breast is rounded, and no denser at the skin than within. What a frame holds is neither.
  const bool isBreast = ShareIn(Filled(BoundingBox(body)), body) < 0.92 &&
                        ShareIn(PixelsInside(ConvexHull(body)), body) > 0.65 &&
                        tiles.QuantileIn(Intersection(body, Dilated(bright, 5, 5)), 0.5) > tissue - 0.1 * range;
  if (!isAir || !isBreast)
  {
    return std::nullopt;
  }
  return Air{ level, level > 1023 && tissue < 0.15 * level && tiles.QuantileIn(body, 0.01) > 0 };
}
} // namespace

void
ResolvePolarity(Mammogram & mammogram, Polarity polarity)
{
  const Pixels pixels = ViewOf(std::as_const(*mammogram.image));
  const auto   air = polarity == Polarity::Bright ? std::nullopt : FindBrightAir(Thumbnail(pixels, 1));
  // Where dark air borders a breast too, the header stands.
  if (polarity != Polarity::Dark && (!air || FindBrightAir(Thumbnail(pixels, -1))))
  {
    return;
  }
  const float white = *std::max_element(pixels.Row(0), pixels.Row(pixels.height));
  const bool  linear = air && air->isLinear;
  const auto  inverted = Image::New();
  inverted->CopyInformation(mammogram.image);
  inverted->SetRegions(mammogram.image->GetLargestPossibleRegion());
  AllocatePixels(*inverted);
  std::transform(pixels.Row(0), pixels.Row(pixels.height), inverted->GetBufferPointer(), [=](float value) {
    return linear ? white * std::log(white / std::max(value, 1.0F)) / std::log(white) : white - value;
  });
  mammogram.image = inverted;
  mammogram.display = {};
  if (polarity == Polarity::Auto)
  {
    AddSentence(mammogram.note,
                std::string("The image was inverted") + (linear ? " and log-converted, as a raw image," : ",") +
                  " since the air around the breast is bright. If calcium was bright already, set --polarity bright.");
  }
}

void
RequireContinuousTone(const Image & image)
{
  // Tiles are aligned with JPEG's blocks, so that the ringing at an edge stays in that edge's tile.
  constexpr int side = 16;
  const Pixels  pixels = ViewOf(image);
  const int     step = side * std::max(1, (std::max(pixels.width, pixels.height) + 16 * side) / (32 * side));
  struct Tile
  {
    Pixels pixels;
    float  low = INFINITY;
    float  high = -INFINITY;
  };
  std::vector<Tile> tiles;
  Tile              whole;
  for (int top = 0; top < pixels.height; top += step)
  {
    for (int left = 0; left < pixels.width; left += step)
    {
      Tile tile{ pixels.Crop({ left, top, std::min(left + side, pixels.width), std::min(top + side, pixels.height) }) };
      std::array<float, side> lows;
      std::array<float, side> highs;
      lows.fill(tile.pixels.data[0]);
      highs = lows;
      for (int y = 0; y < tile.pixels.height; ++y)
      {
        for (int x = 0; x < tile.pixels.width; ++x)
        {
          lows[x] = std::min(lows[x], tile.pixels.Row(y)[x]);
          highs[x] = std::max(highs[x], tile.pixels.Row(y)[x]);
        }
      }
      tile.low = *std::ranges::min_element(lows);
      tile.high = *std::ranges::max_element(highs);
      whole = { {}, std::min(whole.low, tile.low), std::max(whole.high, tile.high) };
      if (tile.low < tile.high)
      {
        tiles.push_back(tile);
      }
    }
  }
  const auto drawn = std::ranges::count_if(tiles, [&](const Tile & tile) {
    const float range = tile.high - tile.low;
    int         atEnds = 0;
    for (int y = 0; y < tile.pixels.height && range > 0.4 * (whole.high - whole.low); ++y)
    {
      atEnds += std::count_if(tile.pixels.Row(y), tile.pixels.Row(y) + tile.pixels.width, [&](float value) {
        return std::abs(value - tile.low - range / 2) > 0.38 * range;
      });
    }
    return atEnds > 0.55 * tile.pixels.width * tile.pixels.height;
  });
  if (drawn >= 0.7 * static_cast<double>(tiles.size()))
  {
    const bool blank =
      std::all_of(pixels.Row(0), pixels.Row(pixels.height), [&](float value) { return value == whole.low; });
    throw NotAMammogram(
      blank ? "is blank, and so no mammogram."
            : "is a mask, a drawing or text, and so no mammogram. A mask goes in a manifest's roi or mask column.");
  }
}
} // namespace microcalc
