#ifndef microcalc_RandomGenerator_h
#define microcalc_RandomGenerator_h

#include "learning/Dataset.h"

#include <cstdint>
#include <utility>

namespace microcalc
{
/** Seeded random numbers (SplitMix64). The standard's distributions differ from one library to the next. */
class RandomGenerator
{
public:
  explicit RandomGenerator(std::uint64_t seed)
    : m_State(seed)
  {}

  /** In [0, 1). */
  double
  Uniform()
  {
    std::uint64_t z = m_State += 0x9E3779B97F4A7C15U;
    z = (z ^ (z >> 30U)) * 0xBF58476D1CE4E5B9U;
    z = (z ^ (z >> 27U)) * 0x94D049BB133111EBU;
    return static_cast<double>((z ^ (z >> 31U)) >> 11U) * 0x1p-53;
  }

  std::size_t
  Below(std::size_t count)
  {
    return static_cast<std::size_t>(Uniform() * static_cast<double>(count));
  }

  Indices
  Permutation(std::size_t count)
  {
    Indices order = Sequence(count);
    for (std::size_t left = count; left > 1; --left)
    {
      std::swap(order[left - 1], order[Below(left)]);
    }
    return order;
  }

private:
  std::uint64_t m_State;
};
} // namespace microcalc

#endif
