#ifndef microcalc_Folds_h
#define microcalc_Folds_h

#include "learning/Dataset.h"

namespace microcalc
{
struct Split
{
  Indices training;
  Indices test;
};

/** Splits whose test parts hold each row once, keep groups whole and share out the classes evenly.
 * With no more groups than `count`, each group is a fold, whatever the seed. */
std::vector<Split>
StratifiedFolds(const Dataset & data, std::size_t count, unsigned seed);
} // namespace microcalc

#endif
