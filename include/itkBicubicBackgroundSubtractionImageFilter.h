#ifndef itkBicubicBackgroundSubtractionImageFilter_h
#define itkBicubicBackgroundSubtractionImageFilter_h

#include "itkMammogramImageFilter.h"

namespace itk
{
/** \class BicubicBackgroundSubtractionImageFilter
 * \brief Subtracts a bicubic surface through the means of the image's tiles.
 *
 * The difference image of section 2.2.2 of Alam, Denton and Zwiggelaar, J. Imaging 5(9):76, 2019. About half of it is
 * negative, so the output type should be signed. With a mask, tiles start from the corner of its bounding box, only
 * its pixels count, and the output is 0 outside it.
 *
 * \ingroup Microcalcification
 */
template <typename TInputImage, typename TOutputImage>
class ITK_TEMPLATE_EXPORT BicubicBackgroundSubtractionImageFilter
  : public MammogramImageFilter<TInputImage, TOutputImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(BicubicBackgroundSubtractionImageFilter);

  using Self = BicubicBackgroundSubtractionImageFilter;
  using Superclass = MammogramImageFilter<TInputImage, TOutputImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  microcalcTypeMacro(BicubicBackgroundSubtractionImageFilter, MammogramImageFilter);

  /** The side of the background's tiles, in pixels. Default: 30. */
  itkSetClampMacro(TileSize, unsigned int, 1, 1U << 20);
  itkGetConstMacro(TileSize, unsigned int);

protected:
  BicubicBackgroundSubtractionImageFilter() = default;

  void
  GenerateData() override;

  void
  PrintSelf(std::ostream & os, Indent indent) const override;

private:
  unsigned int m_TileSize = microcalc::SegmentationSettings().tile;
};
} // namespace itk

#ifndef ITK_MANUAL_INSTANTIATION
#  include "itkBicubicBackgroundSubtractionImageFilter.hxx"
#endif

#endif
