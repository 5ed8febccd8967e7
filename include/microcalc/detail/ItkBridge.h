#ifndef microcalc_ItkBridge_h
#define microcalc_ItkBridge_h

#include "microcalc/detail/Bands.h"
#include "microcalc/detail/Plane.h"
#include "microcalc/detail/MaskAlgebra.h"
#include "microcalc/detail/Threads.h"

#include "itkImage.h"
#include "itkLabelMap.h"
#include "itkMultiThreaderBase.h"
#include "itkProcessObject.h"

#include <cmath>
#include <limits>
#include <type_traits>

// ITK 5.4 brought a new macro for this, and the old one is on its way out.
#ifdef itkOverrideGetNameOfClassMacro
#  define microcalcTypeMacro(thisClass, superclass) itkOverrideGetNameOfClassMacro(thisClass)
#else
#  define microcalcTypeMacro(thisClass, superclass) itkTypeMacro(thisClass, superclass)
#endif

// Functor::NameLabelObjectAccessor, in the form that ITK's attribute filters take.
#define microcalcAccessorMacro(name)              \
  template <typename TLabelObject>                \
  struct name##LabelObjectAccessor                \
  {                                               \
    using LabelObjectType = TLabelObject;         \
    using AttributeValueType = double;            \
    double                                        \
    operator()(const TLabelObject * object) const \
    {                                             \
      return object->Get##name();                 \
    }                                             \
  }

/** Between ITK's images and the kernels' planes and shapes, whose (0, 0) is the start of the image's largest region. */
namespace microcalc
{
/** Throws unless the image is 2D, or one slice. */
template <typename TImage>
void
RequireOneSlice(const TImage & image, const char * user)
{
  static_assert(TImage::ImageDimension >= 2, "A mammogram has two dimensions.");
  const auto size = image.GetLargestPossibleRegion().GetSize();
  if (size[0] * size[1] == 0 || image.GetLargestPossibleRegion().GetNumberOfPixels() != size[0] * size[1])
  {
    itkGenericExceptionMacro(<< user << " needs a 2D image or one slice, but the size is " << size
                             << ". Extract a slice first.");
  }
}

/** Throws if the spacing cannot be a mammogram's. */
template <typename TImage>
Spacing
SpacingMm(const TImage & image, const char * user)
{
  const Spacing spacing{ image.GetSpacing()[0], image.GetSpacing()[1] };
  if (!(std::max(spacing.x, spacing.y) < SpacingLimitMm && std::min(spacing.x, spacing.y) > 0))
  {
    itkGenericExceptionMacro(<< user << " works in millimetres, and a spacing of " << spacing.x << " x " << spacing.y
                             << " is not a mammogram's. Readers give 1 when they find none: set the true spacing, "
                                "for instance with ChangeInformationImageFilter.");
  }
  return spacing;
}

template <typename TImage>
Box
BoundsOf(const TImage & image)
{
  const auto size = image.GetLargestPossibleRegion().GetSize();
  return { 0, 0, static_cast<int>(size[0]), static_cast<int>(size[1]) };
}

/** The image must be buffered whole. */
template <typename TImage>
auto
ViewOf(TImage & image)
{
  if (image.GetBufferedRegion() != image.GetLargestPossibleRegion())
  {
    itkGenericExceptionMacro(
      << "The image is not in memory as a whole. Call UpdateLargestPossibleRegion on its source.");
  }
  const Box bounds = BoundsOf(image);
  return View<std::remove_pointer_t<decltype(image.GetBufferPointer())>>{
    image.GetBufferPointer(), bounds.right, bounds.bottom, bounds.right
  };
}

/** Converts to another pixel type. Integers round and saturate. */
template <typename TTo, typename TFrom>
TTo
ConvertPixel(TFrom value)
{
  if constexpr (std::is_integral_v<TTo>)
  {
    using Limits = std::numeric_limits<TTo>;
    // As double, the limits of the wider types round outwards, so they are tested for and never cast back.
    const double rounded = value + (value < 0 ? -0.5 : 0.5);
    if (rounded >= static_cast<double>(Limits::max()))
    {
      return Limits::max();
    }
    return rounded > static_cast<double>(Limits::lowest()) ? static_cast<TTo>(rounded) : Limits::lowest();
  }
  else
  {
    return static_cast<TTo>(value);
  }
}

template <typename TFrom, typename TTo>
void
ConvertPixels(View<TFrom> from, View<TTo> to, const Threads & threads)
{
  ForEachBand(Threads(threads.Count()), from.height, [&](int top, int bottom) {
    std::transform(from.Row(top), from.Row(bottom), to.Row(top), [](TFrom value) { return ConvertPixel<TTo>(value); });
  });
}

/** An image's pixels as floats: its own buffer if it has that type, else a copy. */
class FloatPixels : public Pixels
{
public:
  FloatPixels() = default;

  template <typename TImage>
  FloatPixels(const TImage & image, const Threads & threads)
  {
    const auto view = ViewOf(image);
    if constexpr (std::is_same_v<typename TImage::PixelType, float>)
    {
      Pixels::operator=(view);
    }
    else
    {
      m_Copy = Plane(view.width, view.height);
      ConvertPixels(view, m_Copy, threads);
      Pixels::operator=(m_Copy);
    }
  }

private:
  Plane m_Copy;
};

/** Has compute(plane) fill an image of any pixel type, which is allocated here. */
template <typename TImage, typename TCompute>
void
FillFromFloats(TImage & image, const Threads & threads, const TCompute & compute)
{
  image.SetBufferedRegion(image.GetLargestPossibleRegion());
  AllocatePixels(image);
  const auto view = ViewOf(image);
  if constexpr (std::is_same_v<typename TImage::PixelType, float>)
  {
    compute(view);
  }
  else
  {
    const Plane floats(view.width, view.height);
    compute(floats);
    ConvertPixels(floats, view, threads);
  }
  threads.Report(1);
}

/** The non-zero pixels. */
template <typename TImage>
RunLengthMask
RunsOf(const TImage & image, const Threads & threads = Threads(1))
{
  const auto view = ViewOf(image);
  return Concatenated(MapBands(threads, view.height, [&](int top, int bottom) {
    RunLengthMask             shape;
    std::vector<std::uint8_t> flags(view.width);
    for (int y = top; y < bottom; ++y)
    {
      if constexpr (sizeof(typename TImage::PixelType) == 1)
      {
        AppendNonZero(reinterpret_cast<const std::uint8_t *>(view.Row(y)), view.width, y, shape);
      }
      else
      {
        std::transform(view.Row(y), view.Row(y + 1), flags.begin(), [](auto value) { return value != 0; });
        AppendNonZero(flags.data(), view.width, y, shape);
      }
    }
    return shape;
  }));
}

/** Allocates an image, and sets it to a value within the shape and to 0 elsewhere. */
template <typename TImage>
void
FillFromRuns(TImage &                   image,
             const RunLengthMask &      shape,
             typename TImage::PixelType value,
             const Threads &            threads = Threads(1))
{
  image.SetBufferedRegion(image.GetLargestPossibleRegion());
  AllocatePixels(image);
  const auto view = ViewOf(image);
  ForEachBand(threads, view.height, [&](int top, int bottom) {
    std::fill(view.Row(top), view.Row(bottom), 0);
    std::for_each(RunsOfRow(shape, top).begin(), RunsOfRow(shape, bottom).begin(), [&](const Run & run) {
      std::fill(view.Row(run.y) + run.begin, view.Row(run.y) + run.end, value);
    });
  });
}

/** 1 within the shape, on the grid of an image. */
template <typename TImage>
auto
MaskOf(const RunLengthMask & shape, const TImage & like)
{
  auto mask = itk::Image<std::uint8_t, TImage::ImageDimension>::New();
  mask->CopyInformation(&like);
  mask->SetRegions(like.GetLargestPossibleRegion());
  FillFromRuns(*mask, Clipped(shape, BoundsOf(like)), 1);
  return mask;
}

/** The pixels of one object of a label map. */
template <typename TLabelObject, typename TImage>
RunLengthMask
RunsOfLabelObject(const TLabelObject & object, const TImage & map)
{
  const auto    start = map.GetLargestPossibleRegion().GetIndex();
  RunLengthMask runs;
  for (itk::SizeValueType number = 0; number < object.GetNumberOfLines(); ++number)
  {
    const auto & line = object.GetLine(number);
    const auto   x = static_cast<int>(line.GetIndex()[0] - start[0]);
    runs.push_back({ static_cast<int>(line.GetIndex()[1] - start[1]), x, x + static_cast<int>(line.GetLength()) });
  }
  return Clipped(Normalized(std::move(runs)), BoundsOf(map));
}

/** The pixels of all objects. */
template <typename TLabelObject>
RunLengthMask
RunsOf(const itk::LabelMap<TLabelObject> & map, const Threads & = Threads(1))
{
  RunLengthMask runs;
  for (const auto & object : map.GetLabelObjects())
  {
    const RunLengthMask shape = RunsOfLabelObject(*object, map);
    runs.insert(runs.end(), shape.begin(), shape.end());
  }
  return Normalized(std::move(runs));
}

template <typename TImage>
typename TImage::IndexType
IndexOf(const TImage & image, int x, int y)
{
  auto index = image.GetLargestPossibleRegion().GetIndex();
  index[0] += x;
  index[1] += y;
  return index;
}

/** As many threads as a filter may use and its image repays, which report its progress and stop when it is aborted. */
template <typename TFilter>
Threads
ThreadsOf(TFilter & filter)
{
  // With less to do, a thread takes longer to start than it saves, and far longer on a busy machine.
  constexpr std::size_t pixelsPerThread = 250'000;
  const auto            repaid = filter.GetInput()->GetLargestPossibleRegion().GetNumberOfPixels() / pixelsPerThread;
  const unsigned        count = std::min(
    { filter.GetNumberOfWorkUnits(), filter.GetMultiThreader()->GetMaximumNumberOfThreads(), AvailableCores() });
  return Threads(static_cast<unsigned>(std::min<std::size_t>(count, repaid)), [&filter](double share) {
    if (share >= std::min(filter.GetProgress() + 0.01, 1.0))
    {
      filter.UpdateProgress(static_cast<float>(share));
    }
    if (filter.GetAbortGenerateData())
    {
      throw itk::ProcessAborted(__FILE__, __LINE__);
    }
  });
}
} // namespace microcalc

#endif
