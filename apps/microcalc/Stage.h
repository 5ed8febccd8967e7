#ifndef microcalc_Stage_h
#define microcalc_Stage_h

#include "microcalc/SegmentationSettings.h"
#include "options/Command.h"

#include "io/ImageWriter.h"
#include "microcalc/Reading.h"

/** What the commands that turn one image into another share. */
namespace microcalc::cli
{
inline const Option StageRoiOption{
  "roi",
  "ROI",
  "work within box:X,Y,W,H, circle:X,Y,R or a mask file; the paper's method takes its bounding box"
};

/** The spacing and --preview, after a stage's own options. */
Options
StageOptions(const Options & own);

/** Checks the outputs' names before any work, and says how to read IN. */
ReadOptions
PrepareStage(const Arguments & arguments, PixelKind output, bool needsSpacing);

/** Null without an ROI. */
Mask::Pointer
StageMask(const Arguments & arguments, const Mammogram & input);

/** Stamps and writes OUT, and the preview if one is wanted. */
int
FinishStage(const Arguments & arguments, const Mammogram & input, Image & output, const std::string & title);

int
FinishStage(const Arguments &   arguments,
            const Mammogram &   input,
            Mask &              output,
            Method              method,
            const std::string & title,
            bool                binaryInput = false);

} // namespace microcalc::cli

#endif
