#ifndef microcalc_InMemory_h
#define microcalc_InMemory_h

#include "batch/Case.h"

/** For the interfaces that hold their pixels already, and have no batch. */
namespace microcalc
{
/** Checks the pixels and settles the spacing: the options' if there is one, else the image's own if a mammogram can
 * have it. Throws Error. */
Mammogram
AdoptImage(const Image::Pointer & image, const ReadOptions & options);

/** Analyzes an image into the form that the result tables take. */
Case
AnalyzeAsCase(const std::string & name, const Mammogram & mammogram, const AnalysisOptions & options);

/** Such as "12 calcifications, confidence 0.98, malignancy 0.40". */
std::string
DescribeScores(const Finding & finding);
} // namespace microcalc

#endif
