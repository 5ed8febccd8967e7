#ifndef microcalc_Plane_h
#define microcalc_Plane_h

#include "microcalc/Buffer.h"
#include "microcalc/RunLengthMask.h"

#include <algorithm>
#include <cstddef>
#include <memory>

namespace microcalc
{
/** Rows of pixels that belong to someone else. */
template <typename TPixel>
struct View
{
  TPixel *       data = nullptr;
  int            width = 0;
  int            height = 0;
  std::ptrdiff_t stride = 0;

  TPixel *
  Row(int y) const
  {
    return data + y * stride;
  }

  /** The pixel, or the nearest one to a position outside. */
  TPixel &
  Near(int x, int y) const
  {
    return Row(std::clamp(y, 0, height - 1))[std::clamp(x, 0, width - 1)];
  }

  Box
  Bounds() const
  {
    return { 0, 0, width, height };
  }

  View
  Crop(const Box & box) const
  {
    return { Row(box.top) + box.left, box.Width(), box.Height(), stride };
  }

  operator View<const TPixel>() const { return { data, width, height, stride }; }
};

using Pixels = View<const float>;

/** A float image that owns its pixels, which start unset. */
class Plane : public View<float>
{
public:
  Plane() = default;

  Plane(int columns, int rows)
    : View<float>{ nullptr, columns, rows, columns }
    , m_Storage(new float[static_cast<std::size_t>(columns) * rows])
  {
    data = m_Storage.get();
    PreferHugePages(data, sizeof(float) * columns * rows);
  }

private:
  std::unique_ptr<float[]> m_Storage;
};
} // namespace microcalc

#endif
