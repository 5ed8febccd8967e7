#ifndef microcalc_FeatureChoice_h
#define microcalc_FeatureChoice_h

#include "learning/Examples.h"
#include "learning/Learners.h"

namespace microcalc
{
struct NamedFeatures
{
  std::string name;
  Names       features;
};

/** The sets that can be asked for by name. */
const std::vector<NamedFeatures> &
NamedFeatureSets();

/** The features of a set, or else just the name. */
Names
ExpandFeatureName(const std::string & name);

/** The features to learn from: those requested, by name or by set; else any of ours that the table has (for the
 * `default` learner, the portable ones); else its numeric columns. The learner may be null. Throws Error if none. */
Names
ChooseFeatures(const Examples & examples, const Names & requested, const Learner * learner);

/** Names the columns of a foreign table that the default choice leaves out. Empty if there are none. */
std::string
DescribeLeftOut(const Examples & examples, const Names & chosen);
} // namespace microcalc

#endif
