#include "report/ScoreReport.h"

#include "support/Text.h"

#include <algorithm>
#include <set>

namespace microcalc
{
void
NotePatients(std::size_t count, ScoreReport & report)
{
  report.summary["patients"] = count;
  if (count < 10)
  {
    report.caveats.push_back("With " + Counted(count, "patient") +
                             " to resample, the intervals are too narrow to trust.");
  }
}

void
NoteEmptyRegions(std::size_t count, ScoreReport & report)
{
  report.summary["regions_without_calcification"] = count;
  if (count != 0)
  {
    report.caveats.push_back(
      "Ranked lowest, since they have no calcification and so no score: " + Counted(count, "marked region") + ".");
  }
}

void
NoteCoverage(const std::vector<SavedCase> & cases, const std::vector<ImageWithTruth> & images, ScoreReport & report)
{
  std::vector<std::string> absent;
  std::vector<std::string> failed;
  std::vector<std::string> unknown;
  std::size_t              emptyRegions = 0;
  std::set<std::size_t>    patients;
  std::size_t              unmatched =
    std::ranges::count_if(cases, [](const SavedCase & item) { return item.status != Status::Skipped; });
  for (const ImageWithTruth & image : images)
  {
    if (image.cases.empty())
    {
      absent.push_back(image.truth.front().image);
    }
    else if (image.Label().empty() && std::ranges::none_of(image.truth, IsLocated))
    {
      unknown.push_back(image.truth.front().image);
    }
    unmatched -= image.cases.size();
    for (const SavedCase * item : image.cases)
    {
      patients.insert(image.patient);
      emptyRegions += item->IsEmptyRegion() ? 1 : 0;
      if (item->status == Status::Failed)
      {
        failed.push_back(item->name);
      }
      else if (item->marked && image.RowOf(*item) == nullptr)
      {
        ++unmatched;
      }
    }
  }
  report.summary["images"] = images.size() - absent.size();
  NotePatients(patients.size(), report);
  report.summary["images_without_result"] = absent;
  report.summary["failed_cases"] = failed;
  report.summary["cases_without_truth"] = unmatched;
  report.summary["images_without_truth"] = unknown;
  NoteEmptyRegions(emptyRegions, report);
  if (!unknown.empty())
  {
    report.caveats.push_back("Left out, since they have neither a label nor a region: " + ListBriefly(unknown) +
                             ". If they are normal, label them so.");
  }
  if (!absent.empty())
  {
    report.caveats.push_back("Left out, since they have no result: " + ListBriefly(absent) + ".");
  }
  if (!failed.empty())
  {
    report.caveats.push_back(
      "Failed, so they have no score, and FROC counts their lesions as missed: " + ListBriefly(failed) + ".");
  }
  const auto hasSide = [](const auto & item) { return !item.side.empty(); };
  if (std::ranges::none_of(images, [&](const ImageWithTruth & image) {
        return hasSide(image.truth.front()) || (!image.cases.empty() && hasSide(image.cases.front()->row));
      }))
  {
    report.caveats.emplace_back("No image has a `side`, so each counts as a breast of its own.");
  }
  if (unmatched != 0)
  {
    report.caveats.push_back("Left out, since no one row of the truth fits: " + Counted(unmatched, "case") + ".");
  }
}
} // namespace microcalc
