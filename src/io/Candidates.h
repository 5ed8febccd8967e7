#ifndef microcalc_Candidates_h
#define microcalc_Candidates_h

#include "microcalc/Finding.h"
#include "microcalc/Mammogram.h"

namespace microcalc
{
/** A binary image cannot hold what the detector knows, so its metadata lists each calcification: the probability, the
 * kind's number, the number of runs, and the row, first column and end of each run. The key sorts after the stamp
 * of the stage, which must lie near the start of the file. */
constexpr const char * CalcificationsKey = "microcalc_objects";

std::string
FormatCalcifications(const std::vector<Calcification> & calcifications);

/** Only the pixels, probability and kind of each are set. Empty for an image that has no such list. */
std::optional<std::vector<Calcification>>
ListedCalcifications(const Image & candidates);

/** A mask, a probability image or a stage's output, on an image's grid. Throws Error. */
Image::Pointer
ReadCandidates(const std::filesystem::path & path, const Mammogram & image);
} // namespace microcalc

#endif
