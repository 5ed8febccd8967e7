#include "learning/Training.h"

#include "learning/Algorithms.h"
#include "learning/Folds.h"

namespace microcalc
{
Training::Training(const Dataset & data, Threads threads)
  : m_Data(data)
  , m_Threads(std::move(threads))
{}

void
Training::Prepare(const Fitters & fitters, std::size_t folds)
{
  const auto fit = [this](Fitter fitter, const Dataset & rows) {
    return rows.HasBothClasses() ? fitter(rows) : FitPrior(rows, m_Data.Width());
  };
  const std::vector<Split> splits = folds == 0 ? std::vector<Split>() : StratifiedFolds(m_Data, folds, 1);

  std::vector<std::function<void()>> tasks;
  for (const Fitter fitter : fitters)
  {
    if (!m_Fits.contains(fitter))
    {
      tasks.emplace_back([&, fitter, result = &m_Fits[fitter]] { *result = fit(fitter, m_Data); });
    }
  }
  for (const Split & split : splits)
  {
    for (const Fitter fitter : fitters)
    {
      // A learner's beliefs get their room only after this loop, so an empty entry is one still to do.
      if (HeldOut & predictions = m_HeldOut[folds][fitter]; predictions.empty())
      {
        tasks.emplace_back([&, fitter, result = &predictions] {
          const Fitted fitted = fit(fitter, m_Data.WithRows(split.training));
          for (const std::size_t row : split.test)
          {
            (*result)[row] = fitted.Predict(m_Data.rows[row]);
          }
        });
      }
    }
  }
  for (auto & entry : m_HeldOut[folds])
  {
    entry.second.resize(m_Data.Size());
  }
  if (!tasks.empty())
  {
    m_Threads.For(tasks.size(), [&](std::size_t task) { tasks[task](); });
  }
}

std::vector<Fitted>
Training::Fit(const Fitters & fitters)
{
  Prepare(fitters, 0);
  std::vector<Fitted> fits;
  for (const Fitter fitter : fitters)
  {
    fits.push_back(m_Fits[fitter]);
  }
  return fits;
}

std::vector<HeldOut>
Training::HoldOut(const Fitters & fitters, std::size_t folds)
{
  Prepare(fitters, folds);
  std::vector<HeldOut> predictions;
  for (const Fitter fitter : fitters)
  {
    predictions.push_back(m_HeldOut[folds][fitter]);
  }
  return predictions;
}
} // namespace microcalc
