#ifndef microcalc_Samples_h
#define microcalc_Samples_h

#include "learning/RandomGenerator.h"
#include "learning/Learners.h"
#include "microcalc/Model.h"

#include <cmath>

namespace microcalc::test
{
/** Two rows a patient. The first feature is `signal` higher in the positive class; the others are uniform noise. */
inline Dataset
Sample(std::size_t rows, std::size_t width, double signal, unsigned seed, double missingShare = 0)
{
  RandomGenerator random(seed);
  Dataset         data;
  for (std::size_t row = 0; row < rows; ++row)
  {
    data.groups.push_back(row / 2);
    data.classes.push_back(static_cast<int>(row / 2 % 2));
    Values & values = data.rows.emplace_back(width);
    for (double & value : values)
    {
      value = random.Uniform() < missingShare ? NAN : random.Uniform();
    }
    values[0] += signal * data.classes.back();
  }
  return data;
}

inline Model
Train(const Learner & learner, const Dataset & data, unsigned threads = 1)
{
  ModelDescription description;
  description.features.assign(data.Width(), "x");
  Training training(data, Threads(threads));
  return { description, learner.Fit(training) };
}
} // namespace microcalc::test

#endif
