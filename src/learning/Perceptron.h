#ifndef microcalc_Perceptron_h
#define microcalc_Perceptron_h

#include <cstddef>
#include <vector>

namespace microcalc
{
/** A network of one hidden layer and two outputs, laid out for vectors that run across its hidden units. */
struct Network
{
  static constexpr std::size_t WidestVector = 16;

  std::size_t        inputs = 0; ///< Even: the features, a 1 for the bias, and perhaps a 0.
  std::size_t        hidden = 0; ///< The unit after these is always 1, for the outputs' bias.
  std::size_t        stride = 0; ///< A multiple of WidestVector, above `hidden`.
  std::vector<float> weights;    ///< A row of `stride` for each input, then one for each output.
};

/** Backpropagation with momentum, a row at a time. The result is the same on every instruction set. */
void
TrainNetwork(Network & network, const std::vector<float> & rows, const std::vector<int> & classes);
} // namespace microcalc

#endif
