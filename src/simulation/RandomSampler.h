#ifndef microcalc_RandomSampler_h
#define microcalc_RandomSampler_h

#include "learning/RandomGenerator.h"
#include "microcalc/RunLengthMask.h"

#include <cmath>

namespace microcalc
{
constexpr double FullTurn = 2 * Pi;

/** The distributions that simulations draw from. */
class RandomSampler : public RandomGenerator
{
public:
  using RandomGenerator::RandomGenerator;

  double
  Between(double low, double high)
  {
    return low + (high - low) * Uniform();
  }

  /** Uniform in the logarithm. */
  double
  Scale(double low, double high)
  {
    return low * std::pow(high / low, Uniform());
  }

  int
  Count(int least, int most)
  {
    return least + static_cast<int>(Below(most - least + 1));
  }

  bool
  Happens(double probability)
  {
    return Uniform() < probability;
  }

  double
  Normal()
  {
    const double radius = std::sqrt(-2 * std::log(1 - Uniform()));
    return radius * std::cos(FullTurn * Uniform());
  }

  /** A stream of its own, so that one part of a simulation does not shift another. */
  RandomSampler
  Fork()
  {
    return RandomSampler(static_cast<std::uint64_t>(Uniform() * 0x1p53));
  }
};

inline Point
Towards(Point from, double angle, double distance)
{
  return { from.x + distance * std::cos(angle), from.y + distance * std::sin(angle) };
}
} // namespace microcalc

#endif
