#ifndef microcalc_Report_h
#define microcalc_Report_h

#include "results/Case.h"

/** report.html holds only the worklist, and so opens quickly however many cases there are. It loads a case's part
 * when that is looked at. The parts are scripts, since a page opened from a disk may fetch nothing else. */
namespace microcalc
{
constexpr const char * ReportPartName = "report.js";
constexpr const char * ReviewPartName = "review.js";

/** A case's pictures and findings. */
void
WriteReportPart(const std::filesystem::path & path,
                const Mammogram &             mammogram,
                const Analysis &              analysis,
                const std::string &           resultJson);

/** The whole breast, pixel for pixel. */
void
WriteReviewPart(const std::filesystem::path & path, const Mammogram & mammogram, const Analysis & analysis);

void
WriteReport(const std::filesystem::path & path, const FinishedRun & run);
} // namespace microcalc

#endif
