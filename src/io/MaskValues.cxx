#include "io/MaskValues.h"

#include "microcalc/Error.h"
#include "microcalc/detail/MaskAlgebra.h"
#include "microcalc/Table.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace microcalc
{
namespace
{
constexpr std::size_t MostLabels = 5000;

/** The pixels that have one value. */
struct Level
{
  MaskSegment segment;
  std::size_t runs = 0;
  std::size_t passingRuns = 0; ///< Those that lie between two other values, as on a slope.
};

/** Calls visit(row, width, y, z). */
template <typename TVisit>
void
ForEachRow(const Image & image, const TVisit & visit)
{
  const auto size = image.GetBufferedRegion().GetSize();
  for (std::size_t row = 0; row < size[1] * size[2]; ++row)
  {
    visit(image.GetBufferPointer() + row * size[0],
          static_cast<int>(size[0]),
          static_cast<int>(row % size[1]),
          row / size[1]);
  }
}

/** By value, without 0. Stops soon after there are too many. */
std::map<float, Level>
LevelsOf(const Image & image)
{
  std::map<float, Level> levels;
  ForEachRow(image, [&](const float * row, int width, int y, std::size_t z) {
    for (int begin = 0, end = 0; begin < width && levels.size() <= MostLabels; begin = end)
    {
      const float value = row[begin];
      end =
        static_cast<int>(std::find_if(row + begin, row + width, [value](float other) { return other != value; }) - row);
      if (value != 0)
      {
        const float before = begin > 0 ? row[begin - 1] : 0;
        const float after = end < width ? row[end] : 0;
        Level &     level = levels[value];
        level.segment.resize(image.GetBufferedRegion().GetSize(2));
        level.segment[z].push_back({ y, begin, end });
        ++level.runs;
        level.passingRuns += (before != 0 && after != 0) || ((before != 0 || after != 0) && end - begin <= 2) ? 1 : 0;
      }
    }
  });
  return levels;
}

bool
AreLabels(const std::map<float, Level> & levels, bool hasZero)
{
  const auto count = [&](const auto & test) { return static_cast<std::size_t>(std::ranges::count_if(levels, test)); };
  const auto isFraction = [](const auto & entry) { return entry.first != std::floor(entry.first) || entry.first < 0; };
  const auto isOnSlope = [](const auto & entry) { return 2 * entry.second.passingRuns > entry.second.runs; };
  return levels.size() < 2 ||
         (hasZero && levels.size() <= MostLabels && count(isFraction) == 0 && 2 * count(isOnSlope) <= levels.size());
}

MaskSegment
CutAtHalf(const Image & image, std::string & note)
{
  const float * const first = image.GetBufferPointer();
  const float * const last = first + image.GetPixelContainer()->Size();
  const float         top = std::max(1.0F, *std::max_element(first, last));
  if (std::count_if(first, last, [top](float value) {
        return value < -0.25 * top || std::abs(value / top - 0.5) < 0.25;
      }) > 0.1 * (last - first))
  {
    throw Error("is a grey image, and not a mask. Threshold it, so that the background is 0.");
  }
  note = "The mask is graded, and was cut at " + FormatNumber(top / 2) + ".";
  MaskSegment               segment(image.GetBufferedRegion().GetSize(2));
  std::vector<std::uint8_t> flags;
  ForEachRow(image, [&](const float * row, int width, int y, std::size_t z) {
    flags.resize(width);
    std::transform(row, row + width, flags.begin(), [top](float value) { return value >= top / 2; });
    AppendNonZero(flags.data(), width, y, segment[z]);
  });
  return segment;
}
} // namespace

std::vector<MaskSegment>
SegmentsOf(const MaskLayers & mask, std::string & note)
{
  std::vector<MaskSegment> segments;
  for (const Image::Pointer & layer : mask.layers)
  {
    const float * const    first = layer->GetBufferPointer();
    const float * const    last = first + layer->GetPixelContainer()->Size();
    std::map<float, Level> levels = LevelsOf(*layer);
    if ((mask.isSegmentation && levels.size() <= MostLabels) || AreLabels(levels, std::find(first, last, 0.0F) != last))
    {
      for (auto & [value, level] : levels)
      {
        segments.push_back(std::move(level.segment));
      }
    }
    else
    {
      segments.push_back(CutAtHalf(*layer, note));
    }
  }
  return segments;
}
} // namespace microcalc
