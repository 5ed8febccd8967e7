#ifndef microcalc_StudyReports_h
#define microcalc_StudyReports_h

#include "export/DicomResults.h"
#include "results/Case.h"

#include <map>

namespace microcalc
{
/** The cases of each DICOM study that a report can refer to, by the path of that report in a folder of results. */
std::map<std::string, std::vector<const Case *>>
GroupByDicomStudy(const std::vector<Case> & cases);

/** One CAD SR for all the images, which says so if some failed. At least one case must have a result. Throws Error. */
void
WriteStudyReport(const std::filesystem::path &     path,
                 const std::vector<const Case *> & study,
                 const FinishedRun &               run,
                 const Provenance &                provenance);
} // namespace microcalc

#endif
