#ifndef microcalc_Roi_h
#define microcalc_Roi_h

#include "microcalc/Mammogram.h"
#include "microcalc/RunLengthMask.h"

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace microcalc
{
/** A region that a reader marked, in pixels. */
struct Roi
{
  enum class Kind : std::uint8_t
  {
    Whole,
    Box,
    Circle,
    MaskFile
  };

  Kind                  kind = Kind::Whole;
  std::vector<double>   numbers; ///< X, Y, W, H of a box; X, Y, R of a circle.
  std::filesystem::path file;
  std::string           text; ///< As it was given.
};

/** Reads "whole", "box:X,Y,W,H", "circle:X,Y,R" or the path of a mask, relative to a folder. Throws Error. */
Roi
ParseRoi(const std::string & text, const std::filesystem::path & folder = {});

/** The pixels of an image whose centres lie in the region. The image need not be allocated.
 * Throws Error if there are none. */
RunLengthMask
RoiShape(const Roi & roi, const Image & image);

/** The same, with all that the image's file says of its geometry. What a reader should know is added to `notes`. */
RunLengthMask
RoiShape(const Roi & roi, const Mammogram & mammogram, std::string * notes = nullptr);

/** The same, as AnalysisOptions takes it. */
Mask::Pointer
RoiMask(const Roi & roi, const Image & image);
} // namespace microcalc

#endif
