#ifndef microcalc_Unframed_h
#define microcalc_Unframed_h

#include "microcalc/Mammogram.h"
#include "microcalc/detail/ItkBridge.h"
#include "microcalc/detail/Stages.h"

namespace microcalc
{
/** An image without its frame, so that a border changes no result. */
class Unframed
{
public:
  explicit Unframed(const Image & whole)
    : m_Box(WithinFrame(ViewOf(whole)))
  {}

  Image::ConstPointer
  FromWhole(const Image & whole) const
  {
    if (m_Box.Width() == BoundsOf(whole).Width() && m_Box.Height() == BoundsOf(whole).Height())
    {
      return &whole;
    }
    const auto part = Image::New();
    part->SetRegions(Image::SizeType{ { itk::SizeValueType(m_Box.Width()), itk::SizeValueType(m_Box.Height()), 1 } });
    part->SetSpacing(whole.GetSpacing());
    AllocatePixels(*part);
    for (int y = 0; y < m_Box.Height(); ++y)
    {
      std::copy_n(ViewOf(whole).Crop(m_Box).Row(y), m_Box.Width(), ViewOf(*part).Row(y));
    }
    return part;
  }

  std::vector<Calcification>
  FromWhole(std::vector<Calcification> calcifications) const
  {
    for (Calcification & one : calcifications)
    {
      one.pixels = FromWhole(one.pixels);
      one.isDetected = !one.pixels.empty();
    }
    return calcifications;
  }

  std::vector<Calcification>
  ToWhole(std::vector<Calcification> calcifications) const
  {
    for (Calcification & one : calcifications)
    {
      one.pixels = ToWhole(std::move(one.pixels));
      one.centre = Centroid(one.pixels);
    }
    return calcifications;
  }

  /** A finding with no calcifications takes the place of the region. */
  Finding
  ToWhole(Finding finding, const RunLengthMask & region) const
  {
    finding.calcifications = ToWhole(std::move(finding.calcifications));
    const Finding placed = FindingOf(finding.calcifications, region);
    std::tie(finding.centre, finding.xMin, finding.yMin, finding.xMax, finding.yMax) =
      std::tie(placed.centre, placed.xMin, placed.yMin, placed.xMax, placed.yMax);
    return finding;
  }

  std::optional<Anatomy>
  ToWhole(std::optional<Anatomy> anatomy) const
  {
    return Shifted(std::move(anatomy), m_Box.left, m_Box.top);
  }

  RunLengthMask
  FromWhole(const RunLengthMask & shape) const
  {
    return Shifted(Clipped(shape, m_Box), -m_Box.left, -m_Box.top);
  }

  RunLengthMask
  ToWhole(RunLengthMask shape) const
  {
    return Shifted(std::move(shape), m_Box.left, m_Box.top);
  }

private:
  Box m_Box;
};
} // namespace microcalc

#endif
