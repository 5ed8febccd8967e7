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

Belief
PredictByVote(const Fitted & fitted, const Values & row)
{
  const auto ayes = std::count_if(
    fitted.parts.begin(), fitted.parts.end(), [&](const Fitted & part) { return part.Predict(row).probability > 0.5; });
  return Belief::FromProbability(static_cast<double>(ayes) / static_cast<double>(fitted.parts.size()));
}

void
AppendStackInput(Values & row, StackInput input, Belief belief)
{
  if (input == StackInput::Probabilities)
  {
    row.push_back(1 - belief.probability);
  }
  row.push_back(input == StackInput::Probabilities ? belief.probability : belief.logOdds);
}

// Array: the StackInput. Parts: the bases, then the top.
Belief
PredictByStack(const Fitted & fitted, const Values & row)
{
  const auto input = static_cast<StackInput>(static_cast<int>(fitted.arrays[0][0]));
  Values     said;
  for (std::size_t base = 0; base + 1 < fitted.parts.size(); ++base)
  {
    AppendStackInput(said, input, fitted.parts[base].Predict(row));
  }
  return fitted.parts.back().Predict(said);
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

/** Naive Bayes gives log odds in the hundreds, and a few of those would decide the slope. */
Values
CalibrationInput(Belief belief)
{
  constexpr double knee = 10;
  return { knee * std::asinh(belief.logOdds / knee) };
}
} // namespace

const Predictor VotePredictor{ "vote",
                               0,
                               [](const Fitted & fitted, std::size_t width) {
                                 return AllAccept(fitted.parts, fitted.parts.size(), width);
                               },
                               PredictByVote };

const Predictor StackPredictor{ "stack", 1, AcceptsStack, PredictByStack };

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
  Dataset         said{ std::vector<Values>(data.Size()), data.classes, data.groups };
  for (const HeldOut & beliefs : training.HoldOut(bases, innerFolds))
  {
    for (std::size_t row = 0; row < data.Size(); ++row)
    {
      AppendStackInput(said.rows[row], input, beliefs[row]);
    }
  }
  Fitted fitted{ &StackPredictor, { { static_cast<double>(input) } }, training.Fit(bases) };
  fitted.parts.push_back(top(said));
  return fitted;
}

Fitted
FitCalibrated(const Dataset & data, Fitter fitter)
{
  Training                   training(data, Threads(1));
  const std::vector<HeldOut> beliefs = training.HoldOut({ fitter }, 10);
  Dataset                    said{ {}, data.classes, data.groups };
  for (const Belief belief : beliefs[0])
  {
    said.rows.push_back(CalibrationInput(belief));
  }
  Fitted fitted{ &CalibratedPredictor, {}, training.Fit({ fitter }) };
  fitted.parts.push_back(FitLogistic(said, { /*penalty*/ 4, /*expectedWeight*/ 0.1, /*leastWeight*/ 0.01 }));
  return fitted;
}

Fitted
Recalibrated(const Fitted & fitted, const Dataset & data)
{
  Dataset said{ {}, data.classes, data.groups };
  for (const Values & row : data.rows)
  {
    said.rows.push_back(CalibrationInput(fitted.Predict(row)));
  }
  return { &CalibratedPredictor,
           {},
           { fitted, FitLogistic(said, { /*penalty*/ 10, /*expectedWeight*/ 1, /*leastWeight*/ 0.1 }) } };
}
} // namespace microcalc
