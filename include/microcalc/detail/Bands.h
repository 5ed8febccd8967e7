#ifndef microcalc_Bands_h
#define microcalc_Bands_h

#include "microcalc/RunLengthMask.h"
#include "microcalc/detail/Threads.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace microcalc
{
/** Fixed, so that nothing depends on the number of threads. */
constexpr int BandHeight = 64;

/** Calls body(top, bottom) on bands of rows, in parallel. */
template <typename TBody>
void
ForEachBand(const Threads & threads, int height, const TBody & body, int bandHeight = BandHeight)
{
  threads.For((height + bandHeight - 1) / bandHeight, [&](std::size_t band) {
    const int top = static_cast<int>(band) * bandHeight;
    body(top, std::min(height, top + bandHeight));
  });
}

/** What body(top, bottom) returns for each band, from the top down. */
template <typename TBody>
auto
MapBands(const Threads & threads, int height, const TBody & body)
{
  std::vector<decltype(body(0, 0))> results((height + BandHeight - 1) / BandHeight);
  ForEachBand(threads, height, [&](int top, int bottom) { results[top / BandHeight] = body(top, bottom); });
  return results;
}

template <typename T>
std::vector<T>
Concatenated(const std::vector<std::vector<T>> & parts)
{
  std::size_t size = 0;
  for (const auto & part : parts)
  {
    size += part.size();
  }
  std::vector<T> all;
  all.reserve(size);
  for (const auto & part : parts)
  {
    all.insert(all.end(), part.begin(), part.end());
  }
  return all;
}

/** The runs of a shape from row `top` to row `bottom` - 1. */
inline RunLengthMask
RunsOfRows(const RunLengthMask & shape, int top, int bottom)
{
  const auto from = [&](int y) {
    return std::partition_point(shape.begin(), shape.end(), [y](Run run) { return run.y < y; });
  };
  return { from(top), from(bottom) };
}

/** The runs of one row of a shape, for a range-for. */
class RunsOfRow
{
public:
  RunsOfRow(const RunLengthMask & shape, int y)
    : m_Range(std::equal_range(shape.begin(), shape.end(), Run{ y, 0, 0 }, [](const Run & a, const Run & b) {
      return a.y < b.y;
    }))
  {}

  auto
  begin() const
  {
    return m_Range.first;
  }

  auto
  end() const
  {
    return m_Range.second;
  }

private:
  std::pair<RunLengthMask::const_iterator, RunLengthMask::const_iterator> m_Range;
};
} // namespace microcalc

#endif
