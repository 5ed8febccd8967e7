#ifndef microcalc_ReviewedImages_h
#define microcalc_ReviewedImages_h

#include "microcalc/Manifest.h"

namespace microcalc
{
/** The hidden table in a folder of results that has a digest of each image's path. */
constexpr const char * CaseListName = ".microcalc-numbers";

/** Of the path of an image that so many earlier cases of a run have too. */
std::string
DigestOfPath(const std::filesystem::path & image, unsigned repeat);

/** The report knows no folder of images, so its decisions give a file's name, with its `case` and its folder of
 * `results`. This puts the path from those results in each such row. Other rows are left as they are. */
void
FindReviewedImages(std::vector<ManifestRow> & rows);
} // namespace microcalc

#endif
