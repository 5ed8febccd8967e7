#include "learning/Perceptron.h"

#include "learning/Algorithms.h"
#include "learning/RandomGenerator.h"

#include <algorithm>
#include <numeric>

namespace microcalc
{
namespace
{
/** The outputs of a layer whose units each have a weight for every input, and then a bias. */
Values
ApplyLayer(const Values & weights, const Values & inputs)
{
  Values outputs;
  for (auto unit = weights.begin(); unit != weights.end(); unit += inputs.size() + 1)
  {
    const double sum = std::inner_product(inputs.begin(), inputs.end(), unit, unit[inputs.size()]);
    outputs.push_back(Prediction::FromLogOdds(std::max(sum, -500.0)).probability);
  }
  return outputs;
}

// Arrays: the hidden layer, and the output layer.
Prediction
PredictByPerceptron(const Fitted & fitted, const Values & row)
{
  const Values outputs = ApplyLayer(fitted.arrays[1], ApplyLayer(fitted.arrays[0], row));
  return Prediction::FromProbability(outputs[1] / (outputs[0] + outputs[1]));
}

bool
AcceptsPerceptron(const Fitted & fitted, std::size_t width)
{
  const std::size_t hidden = fitted.arrays[0].size() / (width + 1);
  return fitted.arrays[0].size() == hidden * (width + 1) && fitted.arrays[1].size() == 2 * (hidden + 1);
}

Fitted
FitScaledPerceptron(const Dataset & data)
{
  const std::size_t width = data.Width();
  RandomGenerator   random(1);
  Network           network;
  network.inputs = (width + 2) / 2 * 2;
  network.hidden = (width + 2) / 2;
  network.stride = (network.hidden / Network::WidestVector + 1) * Network::WidestVector;
  network.weights.resize((network.inputs + 2) * network.stride);
  std::generate(network.weights.begin(), network.weights.end(), [&] { return 0.1 * random.Uniform() - 0.05; });

  const Indices      order = random.Permutation(data.Size());
  std::vector<float> rows(data.Size() * network.inputs);
  for (std::size_t i = 0; i < order.size(); ++i)
  {
    *std::copy(data.rows[order[i]].begin(), data.rows[order[i]].end(), &rows[i * network.inputs]) = 1;
  }
  TrainNetwork(network, rows, Pick(data.classes, order));

  Fitted fitted{ &PerceptronPredictor, std::vector<Values>(2) };
  for (std::size_t unit = 0; unit < network.hidden; ++unit)
  {
    for (std::size_t input = 0; input <= width; ++input)
    {
      fitted.arrays[0].push_back(network.weights[input * network.stride + unit]);
    }
  }
  for (const std::size_t output : { network.inputs, network.inputs + 1 })
  {
    const float * weights = &network.weights[output * network.stride];
    fitted.arrays[1].insert(fitted.arrays[1].end(), weights, weights + network.hidden + 1);
  }
  return fitted;
}
} // namespace

const Predictor PerceptronPredictor{ "perceptron", 2, AcceptsPerceptron, PredictByPerceptron };

Fitted
FitPerceptron(const Dataset & data)
{
  return FitScaled(data, Scaling::Centred, FitScaledPerceptron);
}
} // namespace microcalc
