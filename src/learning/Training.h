#ifndef microcalc_Training_h
#define microcalc_Training_h

#include "learning/Fitted.h"
#include "microcalc/detail/Threads.h"

#include <map>

namespace microcalc
{
using Fitter = Fitted (*)(const Dataset &);
using Fitters = std::vector<Fitter>;

/** Each training row's belief from a fit that saw nothing of its patient. */
using HeldOut = std::vector<Prediction>;

/** Fits single learners to one set of rows, and remembers the results, so that ensembles share them. */
class Training
{
public:
  Training(const Dataset & data, Threads threads);

  const Dataset &
  Data() const
  {
    return m_Data;
  }

  const Threads &
  Workers() const
  {
    return m_Threads;
  }

  /** Each learner, fitted to all the rows. */
  std::vector<Fitted>
  Fit(const Fitters & fitters);

  std::vector<HeldOut>
  HoldOut(const Fitters & fitters, std::size_t folds);

private:
  /** Does whatever is still missing in one parallel loop. With no folds, only the fits to all the rows. */
  void
  Prepare(const Fitters & fitters, std::size_t folds);

  const Dataset &                                  m_Data;
  Threads                                          m_Threads;
  std::map<Fitter, Fitted>                         m_Fits;
  std::map<std::size_t, std::map<Fitter, HeldOut>> m_HeldOut;
};
} // namespace microcalc

#endif
