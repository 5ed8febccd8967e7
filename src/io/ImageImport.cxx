#include "io/ImageImport.h"

#include "io/Content.h"
#include "io/Decoding.h"
#include "microcalc/detail/ItkBridge.h"
#include "microcalc/Masks.h"
#include "support/Text.h"

namespace microcalc
{
Mammogram
ImportImage(const Image::Pointer & image, const ReadOptions & options)
{
  const Pixels pixels = ViewOf(*image);
  if (!std::all_of(pixels.Row(0), pixels.Row(pixels.height), [](float value) { return std::isfinite(value); }))
  {
    throw Error("the image has NaN or infinite pixels. Set them to the background's value.");
  }
  Mammogram mammogram;
  mammogram.image = image;
  const Spacing own = PixelSpacing(*image);
  mammogram.fileSpacing = own;
  mammogram.isLocated = HasOwnFrame(*image);
  if (options.spacing)
  {
    image->SetSpacing(std::array{ options.spacing->x, options.spacing->y, image->GetSpacing()[2] }.data());
    mammogram.spacingRule = GivenSpacingRule;
  }
  else if (IsPlausible(own))
  {
    mammogram.spacingRule = "the image's own";
  }
  else if (options.needsSpacing)
  {
    throw Error("the image has no pixel spacing that can be trusted (" + FormatFixed(own.x, 3) + " x " +
                FormatFixed(own.y, 3) + " mm). Give it in millimetres with --spacing, such as --spacing 0.07.");
  }
  ResolvePolarity(mammogram, options.polarity);
  return mammogram;
}
} // namespace microcalc
