#ifndef microcalc_Learners_h
#define microcalc_Learners_h

#include "learning/Training.h"

#include <string>

namespace microcalc
{
struct Learner
{
  std::string name;
  std::string summary;
  Fitter      single = nullptr; ///< Either this or the next is set.
  Fitted (*ensemble)(Training &) = nullptr;

  Fitted
  Fit(Training & training) const;
};

using LearnerList = std::vector<const Learner *>;

const std::vector<Learner> &
Learners();

/** The nine that the paper votes and stacks with. */
LearnerList
PaperLearners();

/** Null for an unknown name. */
const Learner *
FindLearner(const std::string & name);
} // namespace microcalc

#endif
