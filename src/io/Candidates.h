#ifndef microcalc_Candidates_h
#define microcalc_Candidates_h

#include "microcalc/Finding.h"
#include "microcalc/Mammogram.h"

namespace microcalc
{
/** A binary image cannot hold the detector's probabilities, so its metadata lists each peak: "x y probability ...". */
constexpr const char * PeaksKey = "microcalc_peaks";

std::string
FormatPeaks(const std::vector<Calcification> & calcifications);

/** Only the peak and the probability of each are set. Empty for an image that has no such list. */
std::optional<std::vector<Calcification>>
PeaksOf(const Image & candidates);

/** A mask, a probability image or a stage's output, on an image's grid. Throws Error. */
Image::Pointer
ReadCandidates(const std::filesystem::path & path, const Mammogram & image);
} // namespace microcalc

#endif
