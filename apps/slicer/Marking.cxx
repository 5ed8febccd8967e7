#include "Marking.h"

#include "Volume.h"

#include "microcalc/Error.h"
#include "microcalc/ShapeAlgebra.h"
#include "microcalc/Table.h"

namespace microcalc::slicer
{
namespace
{
/** The centre and the radii, in LPS. Empty for the box of no size that stands for no ROI. */
std::vector<double>
ParseRegion(const cli::Arguments & arguments)
{
  std::vector<double> numbers;
  for (const std::string & word : arguments.Has("roi") ? arguments.List("roi") : std::vector<std::string>(6, "0"))
  {
    numbers.push_back(ParseNumber(word).value_or(NAN));
  }
  if (numbers.size() != 6 || !std::all_of(numbers.begin(), numbers.end(), [](double n) { return std::isfinite(n); }))
  {
    throw cli::UsageError("--roi takes six numbers: the centre and the radii, in LPS");
  }
  return numbers[3] == 0 && numbers[4] == 0 && numbers[5] == 0 ? std::vector<double>() : numbers;
}

template <typename TInside>
std::vector<Shape>
PixelsWhere(const Image & volume, const TInside & inside)
{
  const auto                size = volume.GetBufferedRegion().GetSize();
  std::vector<Shape>        slices(size[2]);
  std::vector<std::uint8_t> flags(size[0]);
  for (int z = 0; z < static_cast<int>(size[2]); ++z)
  {
    for (int y = 0; y < static_cast<int>(size[1]); ++y)
    {
      for (int x = 0; x < static_cast<int>(size[0]); ++x)
      {
        flags[x] = inside(volume.TransformIndexToPhysicalPoint<double>({ { x, y, z } }));
      }
      AppendNonZero(flags.data(), static_cast<int>(size[0]), y, slices[z]);
    }
  }
  if (std::all_of(slices.begin(), slices.end(), [](const Shape & shape) { return shape.empty(); }))
  {
    throw Error("the ROI or segment holds no pixel of the volume. Draw it on this volume, and harden any transform.");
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

std::optional<std::vector<Shape>>
MarkedPixels(const Image & volume, const cli::Arguments & arguments)
{
  const std::vector<double> box = ParseRegion(arguments);
  if (arguments.Has("segment"))
  {
    if (!box.empty())
    {
      throw cli::UsageError("give an ROI or a segment, not both");
    }
    const Image::Pointer segment = ReadVolume(arguments.Text("segment"));
    return PixelsWhere(volume, [&](const Image::PointType & point) {
      Image::IndexType index;
      return segment->TransformPhysicalPointToIndex(point, index) && segment->GetPixel(index) != 0;
    });
  }
  if (box.empty())
  {
    return std::nullopt;
  }
  return PixelsWhere(volume, [&](const Image::PointType & point) {
    // A box that was drawn in the slice may have no thickness, and Slicer rounds its numbers.
    const auto within = [&](int axis) { return std::abs(point[axis] - box[axis]) <= std::abs(box[3 + axis]) + 1e-3; };
    return within(0) && within(1) && within(2);
  });
}
} // namespace microcalc::slicer
