#include "batch/Planning.h"
#include "learning/RandomGenerator.h"
#include "paper/Reproduction.h"
#include "support/Paths.h"
#include "support/Text.h"

#include <set>

namespace microcalc
{
namespace
{
/** The manifest's name, or its folder's if it is just "manifest". */
std::string
CohortName(const std::filesystem::path & manifest, std::set<std::string> & taken)
{
  const bool  generic = FoldName(manifest.stem().string()) == "manifest";
  std::string stem = FoldName((generic ? Identity(manifest).parent_path().filename() : manifest.stem()).string());
  std::replace_if(stem.begin(), stem.end(), [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); }, '-');
  stem = stem.substr(std::min(stem.find_first_not_of('-'), stem.size()), 40);
  std::string name = stem.empty() ? "data" : stem;
  for (int copy = 2; !taken.insert(name).second; ++copy)
  {
    name = stem + "-" + std::to_string(copy);
  }
  return name;
}

std::string
WhyNotStudied(const Case & item, bool paperCohort)
{
  const auto & cells = item.row.passedThrough;
  const bool   unbiopsied = std::ranges::any_of(cells, [](const auto & cell) {
    return FoldName(cell.first) == "biopsied" && IsOneOf(FoldName(cell.second), { "no", "n", "false", "0" });
  });
  if (!IsOneOf(item.row.label, { "benign", "malignant" }))
  {
    return "is not labelled benign or malignant";
  }
  if (!item.roi)
  {
    return "has no ROI, which the paper's method needs";
  }
  if (paperCohort && unbiopsied)
  {
    return "was not biopsied (--cohort paper)";
  }
  return paperCohort && !IsOneOf(FoldName(item.row.view), { "mlo", "" }) ? "is not an MLO view (--cohort paper)" : "";
}

void
NarrowCohort(std::vector<Case> & cases, const StudyOptions & options)
{
  std::map<std::string, std::size_t> numbers;
  std::vector<std::vector<Case *>>   byPatient;
  for (Case & item : cases)
  {
    if (const std::string why = WhyNotStudied(item, options.paperCohort); item.status == Status::Ok && !why.empty())
    {
      item.End(Status::Skipped, why);
    }
    if (item.status != Status::Ok)
    {
      continue;
    }
    const auto [entry, isNew] = numbers.emplace(FoldName(PatientOf(item)), numbers.size());
    if (options.paperCohort && !isNew)
    {
      item.End(Status::Skipped, "is not the patient's first lesion (--cohort paper)");
      continue;
    }
    byPatient.resize(numbers.size());
    byPatient[entry->second].push_back(&item);
  }
  const Indices order = RandomGenerator(1).Permutation(byPatient.size());
  for (std::size_t drawn = options.mostPatients; options.mostPatients != 0 && drawn < order.size(); ++drawn)
  {
    for (Case * item : byPatient[order[drawn]])
    {
      item->End(Status::Skipped, "was not drawn (--patients)");
    }
  }
}
} // namespace

std::string
PatientOf(const Case & item)
{
  const ManifestRow & row = item.row;
  return !row.patient.empty() ? row.patient : (!row.lesion.empty() ? row.lesion : row.image);
}

std::vector<Cohort>
ChooseCohorts(const Names & manifests, const StudyOptions & options, const Threads::Observer & progress)
{
  std::vector<Cohort>   cohorts;
  std::set<std::string> taken;
  for (const std::string & manifest : manifests)
  {
    if (!IsManifest(manifest))
    {
      throw Error(manifest + ": is not a manifest, a CSV with image, roi and label. 'microcalc import' writes one.");
    }
    Cohort & cohort = cohorts.emplace_back();
    cohort.name = CohortName(manifest, taken);
    cohort.cases = ListCases({ manifest }, {});
    ReadHeadersAndDeduplicate(cohort.cases, options.workers, progress);
    NarrowCohort(cohort.cases, options);
  }
  return cohorts;
}

Table
ListCohorts(const std::vector<Cohort> & cohorts)
{
  Table table({ "data_set", "case", "image", "label", "status", "message" });
  for (const Cohort & cohort : cohorts)
  {
    for (const Case & item : cohort.cases)
    {
      table.Add({ cohort.name, item.name, item.row.image, item.row.label, NameOf(item.status), item.message });
    }
  }
  return table;
}
} // namespace microcalc
