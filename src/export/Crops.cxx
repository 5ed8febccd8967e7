#include "export/Crops.h"

#include "io/ImageWriter.h"
#include "microcalc/Masks.h"
#include "microcalc/detail/ItkBridge.h"

namespace microcalc
{
namespace
{
/** The features look this far. */
constexpr double CropMarginMm = 7;

/** As in pictures, nothing outside the breast is kept, since names are burnt in there. */
Image::Pointer
Cropped(const Image & whole, const Box & box, const RunLengthMask & visible)
{
  auto crop = Image::New();
  crop->CopyInformation(&whole);
  crop->SetOrigin(whole.TransformIndexToPhysicalPoint<double>({ { box.left, box.top, 0 } }));
  crop->SetRegions(Image::SizeType{ { itk::SizeValueType(box.Width()), itk::SizeValueType(box.Height()), 1 } });
  crop->Allocate(true);
  for (const Run & run : Clipped(visible, box))
  {
    const float * row = ViewOf(whole).Row(run.y);
    std::copy(row + run.begin, row + run.end, ViewOf(*crop).Row(run.y - box.top) + run.begin - box.left);
  }
  return crop;
}
} // namespace

void
WriteCrops(const std::filesystem::path & folder, const Mammogram & mammogram, const Analysis & analysis)
{
  const Image & image = *mammogram.image;
  for (std::size_t index = 0; index < analysis.findings.size(); ++index)
  {
    const Finding &      finding = analysis.findings[index];
    const Box            box = Widened(BoxOf(finding), CropMarginMm, PixelSpacing(image), BoundsOf(image));
    const Image::Pointer crop = Cropped(image, box, analysis.visible);
    const std::string    number = std::to_string(index + 1);
    std::filesystem::create_directories(folder);
    WriteImage(folder / (number + ".nrrd"), *crop, mammogram, true);
    WriteImage(folder / (number + "-mask.nrrd"),
               *MaskOf(Shifted(PixelsOf(finding), -box.left, -box.top), *crop),
               mammogram,
               true);
  }
}
} // namespace microcalc
