#include "export/StudyReports.h"
#include "support/Pattern.h"

#include <deque>

namespace microcalc
{
std::map<std::string, std::vector<const Case *>>
GroupByDicomStudy(const std::vector<Case> & cases)
{
  static const Pattern                             numbered(R"(study-\d{1,9})");
  std::map<std::string, std::string>               files;
  std::map<std::string, std::vector<const Case *>> studies;
  for (const Case & item : cases)
  {
    if (item.status != Status::Skipped && !item.dicomStudy.empty())
    {
      // No case's name has a dot, so none can take this folder's.
      const auto    fileOf = [](const std::string & name) { return "studies.sr/" + name + ".dcm"; };
      std::string & file = files[item.dicomStudy];
      if (file.empty())
      {
        const bool byNumber =
          item.row.study.size() < 20 && numbered.Matches(item.row.study) && !studies.contains(fileOf(item.row.study));
        file = fileOf(byNumber ? item.row.study : "of-" + item.name);
      }
      studies[file].push_back(&item);
    }
  }
  return studies;
}

void
WriteStudyReport(const std::filesystem::path &     path,
                 const std::vector<const Case *> & study,
                 const FinishedRun &               run,
                 const Provenance &                provenance)
{
  std::deque<Analysis>       analyses;
  std::vector<ExaminedImage> images;
  images.reserve(study.size());
  for (const Case * item : study)
  {
    images.push_back(
      { item->row.ImagePath(), item->summary ? &analyses.emplace_back(run.resultOf(*item).analysis) : nullptr });
  }
  // The first gives the patient's details, so it must be a whole file.
  std::stable_partition(
    images.begin(), images.end(), [](const ExaminedImage & image) { return image.analysis != nullptr; });
  WriteCadReport(path, images, true, provenance);
}
} // namespace microcalc
