#include "Marking.h"

#include "microcalc/Error.h"
#include "microcalc/Masks.h"
#include "microcalc/detail/MaskAlgebra.h"
#include "microcalc/Table.h"
#include "support/Text.h"

namespace microcalc::slicer
{
namespace
{
struct RoiBox
{
  Image::PointType       centre;
  itk::Vector<double, 3> radii;
  Image::DirectionType   axes; ///< In its columns.

  bool
  Holds(const Image::PointType & point) const
  {
    const auto offset = axes.GetTranspose() * (point - centre).GetVnlVector();
    // A box that was drawn in the slice may have no thickness, and Slicer rounds its numbers.
    const auto within = [&](unsigned axis) { return std::abs(offset[axis]) <= std::abs(radii[axis]) + 1e-3; };
    return within(0) && within(1) && within(2);
  }
};

/** In LPS. Empty for the box of no size that stands for no ROI. */
std::optional<RoiBox>
ParseRegion(const cli::Arguments & arguments)
{
  std::vector<double> numbers;
  for (const std::string & word : arguments.Has("roi") ? arguments.List("roi") : std::vector<std::string>(6, "0"))
  {
    numbers.push_back(ParseNumber(Trim(word)).value_or(NAN));
  }
  if (numbers.size() == 6)
  {
    numbers.insert(numbers.end(), { 1, 0, 0, 0, 1, 0, 0, 0, 1 });
  }
  if (numbers.size() != 15 || !std::ranges::all_of(numbers, [](double n) { return std::isfinite(n); }))
  {
    throw cli::UsageError(
      "--roi takes the centre and the radii in LPS, and for a turned box nine more numbers for its axes");
  }
  const RoiBox box{ Image::PointType(&numbers[0]),
                    itk::Vector<double, 3>(&numbers[3]),
                    Image::DirectionType(Image::DirectionType::InternalMatrixType(&numbers[6])) };
  return box.radii.GetNorm() == 0 ? std::nullopt : std::optional(box);
}

/** Slicer makes a box as thick as its shortest side, so it marks only the slice that is nearest its centre. */
std::vector<RunLengthMask>
PixelsInBox(const Image & volume, RoiBox box)
{
  const auto                      size = volume.GetBufferedRegion().GetSize();
  itk::ContinuousIndex<double, 3> index;
  static_cast<void>(volume.TransformPhysicalPointToContinuousIndex(box.centre, index));
  const int z = static_cast<int>(std::clamp(std::round(index[2]), 0.0, size[2] - 1.0));
  if (std::abs(index[2] - z) <= 0.5)
  {
    index[2] = z;
    volume.TransformContinuousIndexToPhysicalPoint(index, box.centre);
  }

  std::vector<RunLengthMask> slices(size[2]);
  std::vector<std::uint8_t>  flags(size[0]);
  for (int y = 0; y < static_cast<int>(size[1]); ++y)
  {
    for (int x = 0; x < static_cast<int>(size[0]); ++x)
    {
      flags[x] = box.Holds(volume.TransformIndexToPhysicalPoint<double>({ { x, y, z } }));
    }
    AppendNonZero(flags.data(), static_cast<int>(size[0]), y, slices[z]);
  }
  return slices;
}

std::vector<RunLengthMask>
PixelsInSegments(const Image & volume, const std::string & path)
{
  MaskLayers mask = ReadMaskLayers(path);
  mask.isSegmentation = true;
  const auto                 size = volume.GetBufferedRegion().GetSize();
  std::vector<RunLengthMask> slices;
  for (int z = 0; z < static_cast<int>(size[2]); ++z)
  {
    Mammogram slice;
    slice.image = Image::New();
    slice.image->CopyInformation(&volume);
    slice.image->SetRegions(Image::SizeType{ { size[0], size[1], 1 } });
    slice.image->SetOrigin(volume.TransformIndexToPhysicalPoint<double>({ { 0, 0, z } }));
    slice.isLocated = true;
    slice.fileSpacing = PixelSpacing(volume);
    slices.push_back(PlaceMask(mask, slice, size[2] > 1).Region());
  }
  return slices;
}
} // namespace

std::vector<Parameter>
MarkingParameters()
{
  return { { "region", R"(coordinateSystem="lps")", "roi", "ROI", "A box around one finding. Optional." },
           { "image",
             R"(type="label")",
             "segment",
             "Segment",
             "A segmentation or a label map that covers one finding, in place of the ROI. Optional.",
             "input" } };
}

std::optional<std::vector<RunLengthMask>>
MarkedPixels(const Image & volume, const cli::Arguments & arguments)
{
  const auto box = ParseRegion(arguments);
  if (box && arguments.Has("segment"))
  {
    throw cli::UsageError("give an ROI or a segment, not both");
  }
  if (!box && !arguments.Has("segment"))
  {
    return std::nullopt;
  }
  std::vector<RunLengthMask> slices =
    box ? PixelsInBox(volume, *box) : PixelsInSegments(volume, arguments.Text("segment"));
  if (std::ranges::all_of(slices, [](const RunLengthMask & shape) { return shape.empty(); }))
  {
    throw Error("the ROI or segment holds no pixel of the volume. Draw it on this volume, and harden any transform.");
  }
  return slices;
}
} // namespace microcalc::slicer
