#include "learning/FeatureChoice.h"

#include "microcalc/Error.h"
#include "microcalc/Features.h"
#include "support/Text.h"
#include "table/Numbers.h"
#include "table/Vocabulary.h"

#include <algorithm>

namespace microcalc
{
namespace
{
template <typename Predicate>
Names
FeaturesWhere(FeatureSet set, Predicate wanted)
{
  Names names;
  for (const FeatureDescription & feature : DescribeFeatures(set))
  {
    if (wanted(feature))
    {
      names.push_back(feature.name);
    }
  }
  return names;
}

NamedFeatures
PaperGroup(const std::string & group)
{
  return { group, FeaturesWhere(FeatureSet::Paper, [&](auto & feature) { return feature.group == group; }) };
}

Names
PresentIn(const Table & table, Names names)
{
  std::erase_if(names, [&](auto & name) { return !table.Find(name); });
  return names;
}

/** Such a column often follows the class, so a learner would read the answer from it. */
bool
IdentifiesOrLabels(const std::string & name)
{
  const auto column = ColumnNamed(name);
  return name.empty() || (column && ((*column >= Column::Label && *column <= Column::Date) || column == Column::Image));
}

/** A column counts if most cells start with a number, so that a slip or a unit ("3 mm", with any kind of space) is
 * reported and does not drop the feature. */
Names
NumericColumns(const Examples & examples)
{
  const Table & table = examples.table;
  Names         names;
  for (std::size_t column = 0; column < table.columns.size(); ++column)
  {
    const std::string & name = table.columns[column];
    std::size_t         numbers = 0;
    std::size_t         words = 0;
    for (const Table::Row & row : table.rows)
    {
      const std::string & cell = row.cells[column];
      if (!IsMissingValue(cell))
      {
        ++(ReadNumber(cell.substr(0, cell.find_first_of(" %\xC2\xE2"))).IsNumber() ? numbers : words);
      }
    }
    if (numbers > words && column != examples.classColumn && !table.levels.contains(name) && !IdentifiesOrLabels(name))
    {
      names.push_back(name);
    }
  }
  return names;
}
} // namespace

const std::vector<NamedFeatures> &
NamedFeatureSets()
{
  static const std::vector<NamedFeatures> sets{
    { "full", FeatureNames(FeatureSet::Full) },
    // The paper's texture is that of raw pixels, which differ between scanners in grey scale, size and noise.
    { "portable", FeaturesWhere(FeatureSet::Full, [](auto & feature) { return feature.group != "texture"; }) },
    { "paper", FeatureNames(FeatureSet::Paper) },
    PaperGroup("size"),
    PaperGroup("shape"),
    PaperGroup("texture"),
    { "paper-two", { "hull_area_mm2", "area_mean_mm2" } },
    { "paper-four", { "intensity_sum", "centroid_distance_variance_mm2", "hull_area_mm2", "perimeter_mean_mm" } },
  };
  return sets;
}

Names
ExpandFeatureName(const std::string & name)
{
  const auto & sets = NamedFeatureSets();
  const auto   set = std::ranges::find_if(sets, [&](auto & entry) { return entry.name == name; });
  return set == sets.end() ? Names{ name } : set->features;
}

std::string
DescribeLeftOut(const Examples & examples, const Names & chosen)
{
  const Table & table = examples.table;
  Names         names;
  for (std::size_t column = 0; column < table.columns.size(); ++column)
  {
    const std::string & name = table.columns[column];
    if (column != examples.classColumn && !IsOneOf(FoldName(name), { "", "patient", "lesion", "case" }) &&
        std::ranges::count(chosen, name) == 0)
    {
      names.push_back(name + (table.levels.contains(name) ? " (nominal)" : ""));
    }
  }
  return names.empty() || !PresentIn(table, FeatureNames()).empty()
           ? ""
           : "Left out, since they hold IDs, labels, categories or text: " + JoinWords(names) + ".";
}

Names
ChooseFeatures(const Examples & examples, const Names & requested, const Learner * learner)
{
  const Table & table = examples.table;
  const Names   portable = PresentIn(table, ExpandFeatureName("portable"));
  Names         chosen;
  for (const std::string & word : requested)
  {
    // A set means itself, unless the table is foreign and has a column of that name, such as "size".
    const std::string name(Trim(word));
    const Names       set = name == "portable" && !portable.empty() ? portable : ExpandFeatureName(name);
    for (const std::string & feature : table.Find(name) && PresentIn(table, set).empty() ? Names{ name } : set)
    {
      if (table.Find(feature) == examples.classColumn)
      {
        throw Error(table.source + ": " + Cite(feature) + " is the class. Leave it out of --features.");
      }
      if (std::ranges::none_of(chosen, [&](auto & other) { return FoldName(other) == FoldName(feature); }))
      {
        chosen.push_back(feature);
      }
    }
  }
  if (chosen.empty() && learner == FindLearner("default"))
  {
    chosen = portable;
  }
  chosen = chosen.empty() ? PresentIn(table, FeatureNames()) : chosen;
  chosen = chosen.empty() ? NumericColumns(examples) : chosen;
  if (chosen.empty())
  {
    throw Error(table.source + ": has no numeric column to learn from. " + DescribeLeftOut(examples, chosen) +
                " 'microcalc features' writes a table of them.");
  }
  return chosen;
}
} // namespace microcalc
