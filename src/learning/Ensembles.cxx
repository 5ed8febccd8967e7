#include "learning/Ensembles.h"

#include "learning/Algorithms.h"

#include <algorithm>
#include <cmath>

namespace microcalc
{
namespace
{
bool
AllAccept(const std::vector<Fitted> & parts, std::size_t count, std::size_t width)
{
  return count > 0 &&
         std::all_of(parts.begin(), parts.begin() + count, [&](const Fitted & part) { return part.Accepts(width); });
}

Prediction
PredictByVote(const Fitted & fitted, const Values & row)
{
  const auto votes =
    std::ranges::count_if(fitted.parts, [&](const Fitted & part) { return part.Predict(row).probability > 0.5; });
  return Prediction::FromProbability(static_cast<double>(votes) / static_cast<double>(fitted.parts.size()));
}

void
AppendStackInput(Values & row, StackInput input, Prediction prediction)
{
  if (input == StackInput::Probabilities)
  {
    row.push_back(1 - prediction.probability);
  }
  row.push_back(input == StackInput::Probabilities ? prediction.probability : prediction.logOdds);
}

// Array: the StackInput. Parts: the bases, then the top.
Prediction
PredictByStack(const Fitted & fitted, const Values & row)
{
  const auto input = static_cast<StackInput>(static_cast<int>(fitted.arrays[0][0]));
  Values     metaFeatures;
  for (std::size_t base = 0; base + 1 < fitted.parts.size(); ++base)
  {
    AppendStackInput(metaFeatures, input, fitted.parts[base].Predict(row));
  }
  return fitted.parts.back().Predict(metaFeatures);
}

bool
AcceptsStack(const Fitted & fitted, std::size_t width)
{
  if (fitted.arrays[0].size() != 1 || !IsIndex(fitted.arrays[0][0], 2) || fitted.parts.empty())
  {
    return false;
  }
  const std::size_t bases = fitted.parts.size() - 1;
  const bool        both = fitted.arrays[0][0] == static_cast<double>(StackInput::Probabilities);
  return AllAccept(fitted.parts, bases, width) && fitted.parts.back().Accepts(both ? 2 * bases : bases);
}

// Arrays: a weight and a centre for each of the last features. Part: the learner for those before them.
Prediction
PredictWithOffset(const Fitted & fitted, const Values & row)
{
  const std::size_t first = row.size() - fitted.arrays[0].size();
  double            logOdds = fitted.parts[0].Predict(Values(row.begin(), row.begin() + first)).logOdds;
  for (std::size_t index = 0; first + index < row.size(); ++index)
  {
    const double value = row[first + index];
    logOdds += std::isnan(value) ? 0 : fitted.arrays[0][index] * (value - fitted.arrays[1][index]);
  }
  return Prediction::FromLogOdds(logOdds);
}

bool
AcceptsOffset(const Fitted & fitted, std::size_t width)
{
  const std::size_t added = fitted.arrays[0].size();
  return added < width && fitted.arrays[1].size() == added && fitted.parts.size() == 1 &&
         fitted.parts[0].Accepts(width - added);
}

/** Naive Bayes gives log odds in the hundreds, and a few of those would decide the slope. */
Values
CalibrationInput(Prediction prediction)
{
  constexpr double knee = 10;
  return { knee * std::asinh(prediction.logOdds / knee) };
}
} // namespace

const Predictor VotePredictor{ "vote",
                               0,
                               [](const Fitted & fitted, std::size_t width) {
                                 return AllAccept(fitted.parts, fitted.parts.size(), width);
                               },
                               PredictByVote };

const Predictor StackPredictor{ "stack", 1, AcceptsStack, PredictByStack };

const Predictor OffsetPredictor{ "offset", 2, AcceptsOffset, PredictWithOffset };

// Parts: the learner, and the line through its log odds.
const Predictor CalibratedPredictor{ "calibrated",
                                     0,
                                     [](const Fitted & fitted, std::size_t width) {
                                       return fitted.parts.size() == 2 && fitted.parts[0].Accepts(width) &&
                                              fitted.parts[1].Accepts(1);
                                     },
                                     [](const Fitted & fitted, const Values & row) {
                                       return fitted.parts[1].Predict(CalibrationInput(fitted.parts[0].Predict(row)));
                                     } };

Fitted
FitVote(Training & training, const Fitters & voters)
{
  return { &VotePredictor, {}, training.Fit(voters) };
}

Fitted
FitStack(Training &                                     training,
         const Fitters &                                bases,
         std::size_t                                    innerFolds,
         StackInput                                     input,
         const std::function<Fitted(const Dataset &)> & top)
{
  const Dataset & data = training.Data();
  Dataset         metaFeatures{ std::vector<Values>(data.Size()), data.classes, data.groups };
  for (const HeldOut & predictions : training.HoldOut(bases, innerFolds))
  {
    for (std::size_t row = 0; row < data.Size(); ++row)
    {
      AppendStackInput(metaFeatures.rows[row], input, predictions[row]);
    }
  }
  Fitted fitted{ &StackPredictor, { { static_cast<double>(input) } }, training.Fit(bases) };
  fitted.parts.push_back(top(metaFeatures));
  return fitted;
}

Fitted
FitCalibrated(const Dataset & data, Fitter fitter)
{
  Training                   training(data, Threads(1));
  const std::vector<HeldOut> predictions = training.HoldOut({ fitter }, 10);
  Dataset                    metaFeatures{ {}, data.classes, data.groups };
  for (const Prediction prediction : predictions[0])
  {
    metaFeatures.rows.push_back(CalibrationInput(prediction));
  }
  Fitted fitted{ &CalibratedPredictor, {}, training.Fit({ fitter }) };
  fitted.parts.push_back(FitLogistic(metaFeatures, { /*penalty*/ 4, /*expectedWeight*/ 0.1, /*leastWeight*/ 0.01 }));
  return fitted;
}

Fitted
Recalibrated(const Fitted & fitted, const Dataset & data)
{
  Dataset metaFeatures{ {}, data.classes, data.groups };
  for (const Values & row : data.rows)
  {
    metaFeatures.rows.push_back(CalibrationInput(fitted.Predict(row)));
  }
  return { &CalibratedPredictor,
           {},
           { fitted, FitLogistic(metaFeatures, { /*penalty*/ 10, /*expectedWeight*/ 1, /*leastWeight*/ 0.1 }) } };
}
} // namespace microcalc
