#ifndef microcalc_Masks_h
#define microcalc_Masks_h

#include "microcalc/Mammogram.h"

#include <vector>

namespace microcalc
{
/** A mask as a file or another program holds it. */
struct MaskLayers
{
  std::vector<Image::Pointer>
       layers; ///< On one grid, which may have several slices. Slicer has a layer for each overlap.
  bool hasGeometry = false;
  bool isSegmentation = false; ///< A .seg.nrrd, whose values are always labels and whose geometry is always meant.
  std::string name;            ///< For messages.
};

/** A mask on an image's grid. */
struct PlacedMask
{
  std::vector<RunLengthMask>
              segments; ///< One for each label, in order. A mask that marks nothing has one, which is empty.
  std::string note;     ///< The level at which a graded mask was cut.

  RunLengthMask
  All() const;

  /** All, with the inside of each contour. */
  RunLengthMask
  Region() const;
};

/** Throws Error. */
MaskLayers
ReadMaskLayers(const std::filesystem::path & path);

/** By the rules of docs/inputs.md. The image need not be allocated. Throws Error if the mask is a grey image or does
 * not fit. In a stack of views it need not lie on each, so `isSliceOfStack` lets it miss. */
PlacedMask
PlaceMask(const MaskLayers & mask, const Mammogram & image, bool isSliceOfStack = false);

/** Those two in turn. */
PlacedMask
ReadMask(const std::filesystem::path & path, const Mammogram & image);

/** Whether the origin or the direction is other than what an array gets when it is saved with none. */
bool
HasOwnFrame(const Image & image);

/** An image in memory, with the geometry that it has. It shares the pixels. */
Mammogram
AsMammogram(const Image & image);
} // namespace microcalc

#endif
