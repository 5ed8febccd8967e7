#ifndef microcalc_AnalysisPreview_h
#define microcalc_AnalysisPreview_h

#include "microcalc/Analysis.h"
#include "preview/Canvas.h"

namespace microcalc
{
/** Told from the yellow of findings with any kind of colour blindness. */
constexpr Colour ArteryColour{ 70, 170, 255 };

/** The whole breast with its findings numbered, and a close-up of each. What lies outside the breast is blanked. */
Canvas
DrawAnalysis(const Mammogram & mammogram, const Analysis & analysis, const std::string & title);

struct StageView
{
  std::string        title;
  std::optional<Box> part; ///< What the stage worked on, if that is not the whole image.
};

/** A stage's input beside its output, which is greys or else outlines. Outside the breast, both are blanked. */
Canvas
DrawStage(const Mammogram & input, const Image & output, const StageView & view);

Canvas
DrawStage(const Mammogram & input, const RunLengthMask & output, const StageView & view);

/** The same for a stage whose input is binary, and so shows nothing to blank. */
Canvas
DrawBinaryStage(const Mammogram & input, const RunLengthMask & output, const StageView & view);
} // namespace microcalc

#endif
