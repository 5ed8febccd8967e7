#include "learning/Algorithms.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace microcalc
{
namespace
{
constexpr auto RankKnots = static_cast<std::size_t>(TopRank);

// Arrays: each feature's origin, factor, and scaled value when missing.
Values
ScaleRow(const Fitted & fitted, const Values & row)
{
  constexpr double farthest = 1e6; // Keeps kernels and sums finite for any input.
  Values           scaled(row.size());
  for (std::size_t i = 0; i < row.size(); ++i)
  {
    const double value = (row[i] - fitted.arrays[0][i]) * fitted.arrays[1][i];
    scaled[i] = std::isnan(value) ? fitted.arrays[2][i] : std::clamp(value, -farthest, farthest);
  }
  return scaled;
}

// Array: each feature's quantiles.
Values
RankRow(const Fitted & fitted, const Values & row)
{
  Values ranks(row.size());
  for (std::size_t i = 0; i < row.size(); ++i)
  {
    const double * knots = &fitted.arrays[0][i * RankKnots];
    // NaN is neither below nor above any knot, and so lands in the middle.
    const auto [low, high] = std::equal_range(knots, knots + RankKnots, row[i]);
    const std::ptrdiff_t middle = ((low - knots) + (high - knots)) / 2;
    ranks[i] = static_cast<double>(middle);
  }
  return ranks;
}

Fitted
FitTransformed(Fitted outer,
               Values (*transform)(const Fitted &, const Values &),
               const Dataset &                                data,
               const std::function<Fitted(const Dataset &)> & fit)
{
  Dataset transformed{ {}, data.classes, data.groups };
  for (const Values & row : data.rows)
  {
    transformed.rows.push_back(transform(outer, row));
  }
  outer.parts.push_back(fit(transformed));
  return outer;
}

bool
WrapsOnePart(const Fitted & fitted, std::size_t width, std::size_t arraySize)
{
  return std::ranges::all_of(fitted.arrays, [&](auto & a) { return a.size() == arraySize; }) &&
         fitted.parts.size() == 1 && fitted.parts[0].Accepts(width);
}
} // namespace

const Predictor ScaledPredictor{
  "scaled",
  3,
  [](const Fitted & fitted, std::size_t width) { return WrapsOnePart(fitted, width, width); },
  [](const Fitted & fitted, const Values & row) { return fitted.parts[0].Predict(ScaleRow(fitted, row)); }
};

const Predictor RankedPredictor{
  "ranked",
  1,
  [](const Fitted & fitted, std::size_t width) { return WrapsOnePart(fitted, width, width * RankKnots); },
  [](const Fitted & fitted, const Values & row) { return fitted.parts[0].Predict(RankRow(fitted, row)); }
};

Fitted
FitScaled(const Dataset & data, Scaling scaling, const std::function<Fitted(const Dataset &)> & fit)
{
  Fitted scaled{ &ScaledPredictor, std::vector<Values>(3, Values(data.Width())) };
  for (std::size_t i = 0; i < data.Width(); ++i)
  {
    double least = std::numeric_limits<double>::max();
    double most = -least;
    double sum = 0;
    double known = 0;
    for (const Values & row : data.rows)
    {
      if (!std::isnan(row[i]))
      {
        least = std::min(least, row[i]);
        most = std::max(most, row[i]);
        sum += row[i];
        ++known;
      }
    }
    if (most - least > std::numeric_limits<double>::min())
    {
      const bool centred = scaling == Scaling::Centred;
      scaled.arrays[0][i] = centred ? (least + most) / 2 : least;
      scaled.arrays[1][i] = (centred ? 2 : 1) / (most - least);
      scaled.arrays[2][i] = centred ? 0 : (sum / known - least) / (most - least);
    }
    if (scaling == Scaling::UnitWithMissing)
    {
      scaled.arrays[2][i] = std::numeric_limits<double>::quiet_NaN();
    }
  }
  return FitTransformed(std::move(scaled), ScaleRow, data, fit);
}

Fitted
FitRanked(const Dataset & data, const std::function<Fitted(const Dataset &)> & fit)
{
  Values knots;
  for (std::size_t i = 0; i < data.Width(); ++i)
  {
    const Values sorted = data.SortedColumn(i);
    for (std::size_t knot = 0; knot < RankKnots; ++knot)
    {
      knots.push_back(sorted.empty() ? 0 : sorted[(2 * knot + 1) * sorted.size() / (2 * RankKnots)]);
    }
  }
  return FitTransformed({ &RankedPredictor, { knots } }, RankRow, data, fit);
}
} // namespace microcalc
