#include "learning/Perceptron.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "learning/PerceptronSimd.cxx"
#include <hwy/foreach_target.h>

#include <hwy/aligned_allocator.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace microcalc::HWY_NAMESPACE
{
namespace hn = hwy::HWY_NAMESPACE;

/** Good to 1e-5, from operations that round alike everywhere, which the C library's exp does not promise. */
template <typename D>
HWY_INLINE hn::Vec<D>
Squash(D d, hn::Vec<D> x)
{
  const hn::RebindToSigned<D> integers;
  const auto                  of = [d](float value) HWY_ATTR { return hn::Set(d, value); };
  const auto                  power = hn::Min(hn::Max(hn::Mul(x, of(-1.44269504F)), of(-29)), of(29));
  // Adding 1.5 * 2^23 rounds to a whole number and leaves it, with the exponent's bias, in the low bits.
  const auto rounder = of(12582912.0F + 127);
  const auto shifted = hn::Add(power, rounder);
  const auto whole = hn::BitCast(d, hn::ShiftLeft<23>(hn::BitCast(integers, shifted)));
  const auto r = hn::Sub(power, hn::Sub(shifted, rounder));
  const auto r2 = hn::Mul(r, r);
  const auto low = hn::Add(of(1), hn::Mul(r, of(0.69312105F)));
  const auto high = hn::Add(hn::Add(of(0.24022349F), hn::Mul(r, of(0.05592198F))), hn::Mul(r2, of(0.00966637F)));
  return hn::Div(of(1), hn::Add(of(1), hn::Mul(whole, hn::Add(low, hn::Mul(r2, high)))));
}

/** Moves the weights at `at` by a step and a share of their last change, which is stored after them. */
template <typename D>
HWY_INLINE hn::Vec<D>
Nudge(D d, float * HWY_RESTRICT at, hn::Vec<D> step)
{
  const auto change = hn::Add(hn::Mul(hn::Load(d, at + Network::WidestVector), hn::Set(d, 0.2F)), step);
  const auto weights = hn::Add(hn::Load(d, at), change);
  hn::Store(change, d, at + Network::WidestVector);
  hn::Store(weights, d, at);
  return weights;
}

/** In an order that does not depend on the width of a vector. */
HWY_INLINE float
SumByFours(const float * terms, std::size_t count)
{
  float sums[4] = {};
  for (std::size_t i = 0; i < count; i += 4)
  {
    for (std::size_t lane = 0; lane < 4; ++lane)
    {
      sums[lane] += terms[i + lane];
    }
  }
  return (sums[0] + sums[2]) + (sums[1] + sums[3]);
}

template <std::size_t MostLanes>
void
TrainInLanes(Network & network, const std::vector<float> & rows, const std::vector<int> & classes)
{
  constexpr std::size_t                 epochs = 500;
  constexpr std::size_t                 block = Network::WidestVector;
  constexpr std::size_t                 pitch = 2 * block;
  const hn::CappedTag<float, MostLanes> d;
  const std::size_t                     inputs = network.inputs;
  const std::size_t                     stride = network.stride;
  const std::size_t                     units = network.hidden + 1;

  const std::size_t size = 2 * network.weights.size() + 6 * stride;
  const auto        memory = hwy::AllocateAligned<float>(size);
  std::fill_n(memory.get(), size, 0.0F);
  float * const live = memory.get();
  float * const bias = live + stride;
  float * const activity = bias + stride;
  float * const steps = activity + stride;
  float * const terms = steps + stride;
  const auto    weightsOf = [base = terms + 2 * stride, inputs](std::size_t unit, std::size_t row) {
    return base + (unit / block * (inputs + 2) + row) * pitch + unit % block;
  };
  std::fill_n(live, network.hidden, 1.0F);
  bias[network.hidden] = 1;
  for (std::size_t i = 0; i < network.weights.size(); ++i)
  {
    *weightsOf(i % stride, i / stride) = network.weights[i];
  }

  const auto    one = hn::Set(d, 1);
  const auto    rate = hn::Set(d, 0.3F);
  const auto    tiny = hn::Set(d, 1e-20F); // Keeps changes from decaying into denormals, which are slow.
  const float * previous = rows.data();
  for (std::size_t epoch = 0; epoch < epochs; ++epoch)
  {
    for (std::size_t row = 0; row < classes.size(); ++row)
    {
      // One pass over the hidden weights applies the last row's update and feeds this row forward.
      const float * current = &rows[row * inputs];
      for (std::size_t unit = 0; unit < units; unit += hn::Lanes(d))
      {
        const auto step = hn::Load(d, steps + unit);
        auto       even = hn::Zero(d);
        auto       odd = hn::Zero(d);
        float *    at = weightsOf(unit, 0);
        for (std::size_t i = 0; i < inputs; i += 2, at += 2 * pitch)
        {
          const auto first = Nudge(d, at, hn::Mul(step, hn::Set(d, previous[i])));
          const auto second = Nudge(d, at + pitch, hn::Mul(step, hn::Set(d, previous[i + 1])));
          even = hn::Add(even, hn::Mul(first, hn::Set(d, current[i])));
          odd = hn::Add(odd, hn::Mul(second, hn::Set(d, current[i + 1])));
        }
        const auto h =
          hn::Add(hn::Mul(Squash(d, hn::Add(even, odd)), hn::Load(d, live + unit)), hn::Load(d, bias + unit));
        hn::Store(h, d, activity + unit);
        hn::Store(hn::Mul(h, hn::Load(d, at)), d, terms + unit);
        hn::Store(hn::Mul(h, hn::Load(d, at + pitch)), d, terms + stride + unit);
      }
      previous = current;

      const auto outputStep = [&](int output) HWY_ATTR {
        const auto o = Squash(d, hn::Set(d, SumByFours(terms + output * stride, units)));
        const auto error = hn::Sub(hn::Set(d, static_cast<float>(classes[row] == output)), o);
        return hn::Add(hn::Mul(hn::Mul(rate, error), hn::Mul(o, hn::Sub(one, o))), tiny);
      };
      const auto negative = outputStep(0);
      const auto positive = outputStep(1);
      for (std::size_t unit = 0; unit < units; unit += hn::Lanes(d))
      {
        float * const at = weightsOf(unit, inputs);
        const auto    h = hn::Load(d, activity + unit);
        const auto    blame = hn::Add(hn::Mul(negative, hn::Load(d, at)), hn::Mul(positive, hn::Load(d, at + pitch)));
        hn::Store(hn::Add(hn::Mul(blame, hn::Mul(h, hn::Sub(one, h))), tiny), d, steps + unit);
        Nudge(d, at, hn::Mul(negative, h));
        Nudge(d, at + pitch, hn::Mul(positive, h));
      }
    }
  }

  for (std::size_t i = 0; i < network.weights.size(); ++i)
  {
    network.weights[i] = *weightsOf(i % stride, i / stride);
  }
}

void
TrainOnTarget(Network & network, const std::vector<float> & rows, const std::vector<int> & classes)
{
  (network.hidden < 4 ? TrainInLanes<4> : TrainInLanes<Network::WidestVector>)(network, rows, classes);
}
} // namespace microcalc::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace microcalc
{
HWY_EXPORT(TrainOnTarget);

void
TrainNetwork(Network & network, const std::vector<float> & rows, const std::vector<int> & classes)
{
  HWY_DYNAMIC_DISPATCH(TrainOnTarget)(network, rows, classes);
}
} // namespace microcalc
#endif
