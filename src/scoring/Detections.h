#ifndef microcalc_Detections_h
#define microcalc_Detections_h

#include "scoring/Truth.h"

namespace microcalc
{
/** Another tool's CSV of points or boxes, as if it were a search of every image of the truth. A score is a finding's
 * confidence. Images with lesions are read for their size and spacing. Throws Error. */
std::vector<SavedCase>
ReadDetections(const std::filesystem::path &    path,
               const std::vector<ManifestRow> & truth,
               const ReadOptions &              reading,
               unsigned                         threads);
} // namespace microcalc

#endif
