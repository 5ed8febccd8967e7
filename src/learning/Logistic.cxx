#include "learning/Algorithms.h"

#include "itk_eigen.h"
#include ITK_EIGEN(Dense)

#include <cmath>
#include <numeric>

namespace microcalc
{
namespace
{
// Array: a weight for each feature, then the intercept.
Prediction
PredictByLine(const Fitted & fitted, const Values & row)
{
  const Values & weights = fitted.arrays[0];
  return Prediction::FromLogOdds(std::inner_product(row.begin(), row.end(), weights.begin(), weights.back()));
}

/** Newton's method. Products are lazy, since Eigen's blocked ones sum in an order set by the processor's caches. */
Eigen::VectorXd
MaximiseLikelihood(const Eigen::MatrixXd & x,
                   const Eigen::VectorXd & y,
                   const Eigen::VectorXd & penalties,
                   const Eigen::VectorXd & expected)
{
  const auto loss = [&](const Eigen::VectorXd & weights) {
    const Eigen::VectorXd z = x.lazyProduct(weights);
    const auto            softPlus = [](double v) { return std::max(v, 0.0) + std::log1p(std::exp(-std::abs(v))); };
    return z.unaryExpr(softPlus).sum() - z.dot(y) + penalties.dot((weights - expected).cwiseAbs2()) / 2;
  };
  Eigen::VectorXd weights = Eigen::VectorXd::Zero(x.cols());
  for (int iteration = 0; iteration < 50; ++iteration)
  {
    const Eigen::VectorXd p =
      x.lazyProduct(weights).unaryExpr([](double z) { return Prediction::FromLogOdds(z).probability; });
    const Eigen::VectorXd residuals = p - y;
    const Eigen::VectorXd gradient = x.transpose().lazyProduct(residuals) + penalties.cwiseProduct(weights - expected);
    Eigen::MatrixXd       hessian = penalties.asDiagonal();
    for (Eigen::Index i = 0; i < x.cols(); ++i)
    {
      const Eigen::VectorXd weighted = x.col(i).array() * p.array() * (1 - p.array());
      for (Eigen::Index j = 0; j <= i; ++j)
      {
        hessian(i, j) += weighted.dot(x.col(j));
      }
    }
    Eigen::VectorXd step = hessian.ldlt().solve(gradient);
    if (!(step.dot(gradient) > 1e-10))
    {
      break;
    }
    const double before = loss(weights);
    for (int halving = 0; halving < 60 && !(loss(weights - step) <= before); ++halving)
    {
      step /= 2;
    }
    weights -= step;
  }
  return weights;
}
} // namespace

const Predictor LinearPredictor{ "linear",
                                 1,
                                 [](const Fitted & fitted, std::size_t width) {
                                   return fitted.arrays[0].size() == width + 1;
                                 },
                                 PredictByLine };

Fitted
FitLogistic(const Dataset & data, const LogisticSettings & settings)
{
  const auto      width = static_cast<Eigen::Index>(data.Width());
  Eigen::MatrixXd x = Eigen::MatrixXd::Ones(data.Size(), width + 1);
  Eigen::VectorXd y(data.Size());
  for (Eigen::Index row = 0; row < x.rows(); ++row)
  {
    x.row(row).head(width) = Eigen::RowVectorXd::Map(data.rows[row].data(), width);
    y[row] = data.classes[row];
  }
  Eigen::VectorXd penalties = Eigen::VectorXd::Constant(width + 1, settings.penalty);
  Eigen::VectorXd expected = Eigen::VectorXd::Constant(width + 1, settings.expectedWeight);
  penalties[width] = 1e-8;
  expected[width] = 0;

  // The lowest weight that breaks the bound is pinned to it, and the others are fitted again.
  constexpr double pin = 1e12;
  Eigen::VectorXd  weights;
  for (Eigen::Index pinned = 0; pinned <= width; ++pinned)
  {
    weights = MaximiseLikelihood(x, y, penalties, expected);
    weights = (penalties.array() == pin).select(expected, weights);
    Eigen::Index lowest = 0;
    if (weights.head(width).minCoeff(&lowest) >= settings.leastWeight)
    {
      break;
    }
    penalties[lowest] = pin;
    expected[lowest] = settings.leastWeight;
  }
  return { &LinearPredictor, { Values(weights.data(), weights.data() + weights.size()) } };
}

Fitted
FitPrior(const Dataset & data, std::size_t width)
{
  const auto positives = static_cast<double>(data.Positives());
  Values     weights(width);
  weights.push_back(std::log((positives + 1) / (data.Size() - positives + 1)));
  return { &LinearPredictor, { weights } };
}
} // namespace microcalc
