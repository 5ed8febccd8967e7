#include "microcalc/Masks.h"

#include "io/Decoding.h"
#include "io/Inspection.h"
#include "io/MaskValues.h"
#include "microcalc/detail/ItkBridge.h"
#include "support/Text.h"

namespace microcalc
{
namespace
{
using Matrix = itk::Matrix<double, 3, 3>;
using Vector = itk::Vector<double, 3>;

/** From an image's index to a mask's. */
struct IndexMap
{
  Matrix matrix;
  Vector offset;

  Vector
  operator()(double x, double y) const
  {
    return matrix * Vector(std::array{ x, y, 0.0 }.data()) + offset;
  }
};

bool
AreEqual(Spacing a, Spacing b)
{
  return std::abs(a.x - b.x) < 1e-3 * b.x && std::abs(a.y - b.y) < 1e-3 * b.y;
}

/** The image's axes in terms of the mask's. */
Matrix
Turn(const Image & mask, const Image & image)
{
  return mask.GetInverseDirection() * image.GetDirection();
}

/** Pixel for pixel, with the flips and the quarter turns that the directions state. Empty if the sizes differ. */
std::optional<IndexMap>
MapBySize(const Image & mask, const Image & image, bool isOriented)
{
  const Matrix turn = isOriented ? Turn(mask, image) : Matrix(Matrix::InternalMatrixType().set_identity());
  const bool   swapped = std::abs(turn(1, 0)) > 0.9 && std::abs(turn(0, 1)) > 0.9;
  const auto   size = mask.GetLargestPossibleRegion().GetSize();
  IndexMap     map{ Matrix(), Vector(0.0) };
  for (unsigned axis = 0; axis < 2; ++axis)
  {
    const unsigned own = swapped ? 1 - axis : axis;
    if (size[own] != image.GetLargestPossibleRegion().GetSize(axis) || size[2] != 1)
    {
      return std::nullopt;
    }
    const bool flipped = turn(own, axis) < -0.9;
    map.matrix(own, axis) = flipped ? -1 : 1;
    map.offset[own] = flipped ? size[own] - 1.0 : 0;
  }
  return map;
}

/** The spacing that the image had for whoever drew the mask: its file's, or the true one. */
Spacing
SpacingSeen(const Image & mask, const Mammogram & image)
{
  const Spacing own = PixelSpacing(mask);
  const Spacing used = PixelSpacing(*image.image);
  if (AreEqual(own, used) && !image.isLocated)
  {
    return used;
  }
  // Where a file states none, readers give it 1 mm or its dots per inch, and so the mask.
  return image.fileSpacing.value_or(IsPlausible(own) ? used : own);
}

IndexMap
MapByGeometry(const Image & mask, const Mammogram & image, bool isSliceOfStack)
{
  const Spacing seen = SpacingSeen(mask, image);
  IndexMap map{ Turn(mask, *image.image), mask.GetInverseDirection() * (image.image->GetOrigin() - mask.GetOrigin()) };
  for (unsigned axis = 0; axis < 3; ++axis)
  {
    map.matrix(axis, 0) *= seen.x / mask.GetSpacing()[axis];
    map.matrix(axis, 1) *= seen.y / mask.GetSpacing()[axis];
    map.offset[axis] /= mask.GetSpacing()[axis];
  }
  // One slice on one view lies on it at any depth, since 2D files and readers lose that.
  if (!isSliceOfStack && mask.GetLargestPossibleRegion().GetSize(2) == 1 &&
      std::abs(Turn(mask, *image.image)(2, 2)) > 0.99)
  {
    map.matrix(2, 0) = map.matrix(2, 1) = map.offset[2] = 0;
  }
  return map;
}

std::string
SizeText(const Image & image)
{
  const auto size = image.GetLargestPossibleRegion().GetSize();
  return std::to_string(size[0]) + " x " + std::to_string(size[1]) +
         (size[2] > 1 ? " x " + std::to_string(size[2]) : "");
}

IndexMap
ChooseMap(const MaskLayers & layers, const Mammogram & image, bool isSliceOfStack)
{
  const Image & mask = *layers.layers.front();
  const bool    isOriented = layers.hasGeometry && (layers.isSegmentation || HasOwnFrame(mask));
  const auto    bySize = MapBySize(mask, *image.image, isOriented);
  const Spacing own = PixelSpacing(mask);
  const Spacing seen = SpacingSeen(mask, image);
  const bool    sameSpacing = AreEqual(own, seen) || AreEqual({ own.y, own.x }, seen);
  if (bySize && !isSliceOfStack && !(isOriented && image.isLocated && sameSpacing))
  {
    return *bySize;
  }
  // With no origin of its own, a mask of another size may have been cropped anywhere, unless it covers the image.
  const auto size = mask.GetLargestPossibleRegion().GetSize();
  const Box  bounds = BoundsOf(*image.image);
  const bool covers = layers.hasGeometry && std::abs(size[0] * own.x - bounds.Width() * seen.x) < 1.5 * own.x &&
                      std::abs(size[1] * own.y - bounds.Height() * seen.y) < 1.5 * own.y && IsPlausible(own);
  if (!isSliceOfStack && (!(isOriented || covers) || (size[2] > 1 && !image.isLocated)))
  {
    throw Error("the mask is " + SizeText(mask) + " pixels and its image " + SizeText(*image.image) +
                ". Give a mask of the image's size, or one slice with its origin and spacing, as in a .seg.nrrd.");
  }
  return MapByGeometry(mask, image, isSliceOfStack);
}

/** The image's pixels whose centres lie in a segment. */
RunLengthMask
Resample(const MaskSegment & segment, const IndexMap & map, const Box & bounds)
{
  RunLengthMask               shape;
  const Box                   all = BoundingBox(Normalized(Concatenated(segment)));
  const std::array<double, 3> least{ all.left - 0.5, all.top - 0.5, -0.5 };
  const std::array<double, 3> most{ all.right - 0.5, all.bottom - 0.5, segment.size() - 0.5 };
  for (int y = 0; y < bounds.Height(); ++y)
  {
    // The part of this row that crosses the segment's box.
    const Vector start = map(0, y);
    double       from = 0;
    double       to = bounds.Width() - 1;
    for (unsigned axis = 0; axis < 3; ++axis)
    {
      const double step = map.matrix(axis, 0);
      if (std::abs(step) > 1e-9)
      {
        const auto [enters, leaves] =
          std::minmax({ (least[axis] - start[axis]) / step, (most[axis] - start[axis]) / step });
        from = std::max(from, enters - 1);
        to = std::min(to, leaves + 1);
      }
      else if (start[axis] < least[axis] || start[axis] > most[axis])
      {
        to = -1;
      }
    }
    for (int x = static_cast<int>(std::min(from, to + 1)); from <= to && x <= to; ++x)
    {
      const Vector at = map(x, y);
      const double slice = std::floor(at[2] + 0.5);
      if (slice >= 0 && slice < segment.size() &&
          Contains(segment[static_cast<std::size_t>(slice)],
                   static_cast<int>(std::floor(at[0] + 0.5)),
                   static_cast<int>(std::floor(at[1] + 0.5))))
      {
        const bool continues = !shape.empty() && shape.back().y == y && shape.back().end == x;
        (continues ? shape.back() : shape.emplace_back(Run{ y, x, x })).end = x + 1;
      }
    }
  }
  return shape;
}

PlacedMask
Place(const MaskLayers & mask, const Mammogram & image, bool isSliceOfStack)
{
  const IndexMap map = ChooseMap(mask, image, isSliceOfStack);
  const bool     isSame = map.matrix(0, 0) == 1 && map.matrix(1, 1) == 1 && map.offset.GetNorm() == 0;
  const Box      bounds = BoundsOf(*image.image);
  PlacedMask     placed;
  for (const MaskSegment & segment : SegmentsOf(mask, placed.note))
  {
    RunLengthMask shape = isSame ? Clipped(segment.front(), bounds) : Resample(segment, map, bounds);
    const double  expected =
      Area(segment.front()) / std::abs(map.matrix(0, 0) * map.matrix(1, 1) - map.matrix(0, 1) * map.matrix(1, 0));
    if (!isSliceOfStack && segment.size() == 1 && !(Area(shape) >= 0.5 * std::floor(expected)))
    {
      throw Error(
        "by its origin, spacing and direction, the mask lies outside its image. Draw it on this image, or save it "
        "as a PNG of the image's size.");
    }
    if (!shape.empty())
    {
      placed.segments.push_back(std::move(shape));
    }
  }
  placed.segments.resize(std::max<std::size_t>(1, placed.segments.size()));
  return placed;
}
} // namespace

RunLengthMask
PlacedMask::All() const
{
  return Normalized(Concatenated(segments));
}

RunLengthMask
PlacedMask::Region() const
{
  RunLengthMask region;
  for (const RunLengthMask & object : ConnectedComponents(All()))
  {
    // A ring that is thick for its size was drawn as a ring.
    const RunLengthMask   filled = WithoutHoles(object);
    const double          area = Area(filled);
    const RunLengthMask & kept = Area(object) < std::max(0.5 * area, 5 * std::sqrt(4 * Pi * area)) ? filled : object;
    region.insert(region.end(), kept.begin(), kept.end());
  }
  return Normalized(std::move(region));
}

MaskLayers
ReadMaskLayers(const std::filesystem::path & path)
{
  MaskLayers      mask;
  const Mammogram file = ReadStoredValues(path, AnySpacing, &mask.layers);
  mask.hasGeometry = file.isLocated;
  mask.isSegmentation = Lower(path.filename().string()).ends_with(".seg.nrrd");
  mask.name = path.string();
  return mask;
}

PlacedMask
PlaceMask(const MaskLayers & mask, const Mammogram & image, bool isSliceOfStack)
{
  return NamingFile(mask.name, [&] { return Place(mask, image, isSliceOfStack); });
}

PlacedMask
ReadMask(const std::filesystem::path & path, const Mammogram & image)
{
  return PlaceMask(ReadMaskLayers(path), image);
}

Mask::Pointer
ReadMask(const std::filesystem::path & path, const Image & like)
{
  return MaskOf(ReadMask(path, AsMammogram(like)).All(), like);
}

bool
HasOwnFrame(const Image & image)
{
  // An array that nibabel saves is in RAS, which turns both axes.
  const auto & direction = image.GetDirection();
  return image.GetOrigin()[0] != 0 || image.GetOrigin()[1] != 0 || direction(0, 0) * direction(1, 1) < 0.999;
}

Mammogram
AsMammogram(const Image & image)
{
  Mammogram mammogram;
  mammogram.image = const_cast<Image *>(&image);
  mammogram.isLocated = HasOwnFrame(image);
  return mammogram;
}
} // namespace microcalc
