#include "learning/Algorithms.h"

#include <svm.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <mutex>
#include <utility>

namespace microcalc
{
namespace
{
/** Four running sums, which the compiler can keep in vectors without changing the result. */
template <typename Term>
double
SumOfTerms(const double * a, const double * b, std::size_t size, Term term)
{
  std::array<double, 4> sums{};
  std::size_t           i = 0;
  for (; i + sums.size() <= size; i += sums.size())
  {
    for (std::size_t lane = 0; lane < sums.size(); ++lane)
    {
      sums[lane] += term(a[i + lane], b[i + lane]);
    }
  }
  for (; i < size; ++i)
  {
    sums[0] += term(a[i], b[i]);
  }
  return (sums[0] + sums[2]) + (sums[1] + sums[3]);
}

double
SvmSimilarity(SvmKernel kernel, double gamma, const Values & a, const double * b)
{
  if (kernel == SvmKernel::Radial)
  {
    return std::exp(-gamma * SumOfTerms(a.data(), b, a.size(), [](double x, double y) { return (x - y) * (x - y); }));
  }
  const double dot = SumOfTerms(a.data(), b, a.size(), std::multiplies<>());
  const double scaled = gamma * dot;
  if (kernel == SvmKernel::Sigmoid)
  {
    return 1 - 2 / (std::exp(2 * scaled) + 1); // tanh, at a third of its cost
  }
  return kernel == SvmKernel::Cubic ? scaled * scaled * scaled : dot;
}

// Arrays: the kernel, gamma and the offset; the coefficients; and the support vectors end to end.
Prediction
PredictBySvm(const Fitted & fitted, const Values & row)
{
  const Values & settings = fitted.arrays[0];
  const auto     kernel = static_cast<SvmKernel>(static_cast<int>(settings[0]));
  double         decision = settings[2];
  for (std::size_t i = 0; i < fitted.arrays[1].size(); ++i)
  {
    decision += fitted.arrays[1][i] * SvmSimilarity(kernel, settings[1], row, &fitted.arrays[2][i * row.size()]);
  }
  return Prediction::FromLogOdds(decision);
}

bool
AcceptsSvm(const Fitted & fitted, std::size_t width)
{
  return fitted.arrays[0].size() == 3 && IsIndex(fitted.arrays[0][0], 4) &&
         fitted.arrays[2].size() == fitted.arrays[1].size() * width;
}

/** libsvm's rows, each closed by index -1: the features, or the row's number and its similarity to every row. */
std::vector<std::vector<svm_node>>
SvmRows(const Dataset & data, bool precomputed, SvmKernel kernel, double gamma)
{
  const std::size_t                  length = precomputed ? data.Size() + 1 : data.Width();
  std::vector<std::vector<svm_node>> rows(data.Size(), std::vector<svm_node>(length + 1, { -1, 0 }));
  for (std::size_t i = 0; i < data.Size(); ++i)
  {
    for (std::size_t j = 0; j < length; ++j)
    {
      rows[i][j] = { static_cast<int>(j), precomputed ? static_cast<double>(i + 1) : data.rows[i][j] };
    }
    for (std::size_t j = 0; precomputed && j <= i; ++j)
    {
      rows[i][j + 1].value = rows[j][i + 1].value = SvmSimilarity(kernel, gamma, data.rows[i], data.rows[j].data());
    }
  }
  return rows;
}
} // namespace

const Predictor SvmPredictor{ "svm", 3, AcceptsSvm, PredictBySvm };

Fitted
FitSvm(const Dataset & data, SvmKernel kernel, double gamma, double cost)
{
  static std::once_flag silenced;
  std::call_once(silenced, [] { svm_set_print_string_function([](const char *) {}); });

  // libsvm's own kernels are for sparse rows and several times slower, but need no memory for all pairs.
  const bool              precomputed = data.Size() <= 2500;
  auto                    rows = SvmRows(data, precomputed, kernel, gamma);
  Values                  classes(data.classes.begin(), data.classes.end());
  std::vector<svm_node *> starts;
  starts.reserve(rows.size());
  for (auto & row : rows)
  {
    starts.push_back(row.data());
  }
  svm_problem problem{};
  problem.l = static_cast<int>(data.Size());
  problem.y = classes.data();
  problem.x = starts.data();

  svm_parameter parameters{};
  parameters.svm_type = C_SVC;
  parameters.kernel_type = precomputed ? static_cast<int>(PRECOMPUTED) : static_cast<int>(kernel);
  parameters.degree = 3;
  parameters.gamma = gamma;
  parameters.C = cost;
  parameters.eps = 1e-3;
  parameters.cache_size = 200;
  parameters.shrinking = 1;
  const std::shared_ptr<svm_model> model(svm_train(&problem, &parameters),
                                         [](svm_model * done) { svm_free_and_destroy_model(&done); });

  const double sign = model->label[0] == 1 ? 1 : -1;
  Fitted       fitted{ &SvmPredictor, { { static_cast<double>(kernel), gamma, -sign * model->rho[0] }, {}, {} } };
  for (int i = 0; i < model->l; ++i)
  {
    const Values & row = data.rows[model->sv_indices[i] - 1];
    fitted.arrays[1].push_back(sign * model->sv_coef[0][i]);
    fitted.arrays[2].insert(fitted.arrays[2].end(), row.begin(), row.end());
  }
  return fitted;
}

Fitted
FitLeastSquaresSvm(const Dataset & all, double gamma, double penalty)
{
  // It keeps every row, and needs the similarity of every pair. Of a larger table it takes rows at even steps.
  constexpr std::size_t mostRows = 5000;
  Indices               chosen = Sequence(std::min(all.Size(), mostRows));
  for (std::size_t & row : chosen)
  {
    row = row * all.Size() / chosen.size();
  }
  const Dataset     data = all.WithRows(chosen);
  const std::size_t size = data.Size();

  Values matrix(size * size);
  for (std::size_t i = 0; i < size; ++i)
  {
    for (std::size_t j = 0; j <= i; ++j)
    {
      matrix[i * size + j] = matrix[j * size + i] =
        SvmSimilarity(SvmKernel::Radial, gamma, data.rows[i], data.rows[j].data()) + (i == j ? penalty : 0);
    }
  }

  // Near even odds, log odds move four times as far as a probability.
  const double mean = static_cast<double>(data.Positives()) / static_cast<double>(size);
  Values       residual(size);
  std::transform(data.classes.begin(), data.classes.end(), residual.begin(), [mean](int y) { return 4 * (y - mean); });

  // Conjugate gradients, which unlike a blocked factorization add up in the same order on every processor.
  const auto dot = [size](const double * a, const Values & b) {
    return SumOfTerms(a, b.data(), size, std::multiplies<>());
  };
  Values weights(size);
  Values direction = residual;
  Values image(size);
  double error = dot(residual.data(), residual);
  for (std::size_t pass = 0; pass < size && error > 1e-8 * static_cast<double>(size); ++pass)
  {
    for (std::size_t i = 0; i < size; ++i)
    {
      image[i] = dot(&matrix[i * size], direction);
    }
    const double step = error / dot(image.data(), direction);
    for (std::size_t i = 0; i < size; ++i)
    {
      weights[i] += step * direction[i];
      residual[i] -= step * image[i];
    }
    const double previous = std::exchange(error, dot(residual.data(), residual));
    for (std::size_t i = 0; i < size; ++i)
    {
      direction[i] = residual[i] + error / previous * direction[i];
    }
  }

  Fitted fitted{ &SvmPredictor, { { static_cast<double>(SvmKernel::Radial), gamma, 4 * mean - 2 }, weights, {} } };
  for (const Values & row : data.rows)
  {
    fitted.arrays[2].insert(fitted.arrays[2].end(), row.begin(), row.end());
  }
  return fitted;
}
} // namespace microcalc
