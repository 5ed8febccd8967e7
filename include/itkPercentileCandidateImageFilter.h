#ifndef itkPercentileCandidateImageFilter_h
#define itkPercentileCandidateImageFilter_h

#include "itkMammogramToBinaryImageFilter.h"

namespace itk
{
/** \class PercentileCandidateImageFilter
 * \brief Marks the pixels that rank high both above the background and in local contrast.
 *
 * "A AND B" in section 2.2.2 of Alam, Denton and Zwiggelaar, J. Imaging 5(9):76, 2019. The input is the enhanced image.
 * A mask is the paper's patch: tiles and percentiles come from it alone.
 *
 * Since its thresholds are percentiles, it marks something in any tissue. To search an image, use
 * AdaptiveCandidateImageFilter.
 *
 * \ingroup Microcalcification
 */
template <typename TInputImage, typename TOutputImage>
class ITK_TEMPLATE_EXPORT PercentileCandidateImageFilter
  : public MammogramToBinaryImageFilter<TInputImage, TOutputImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(PercentileCandidateImageFilter);

  using Self = PercentileCandidateImageFilter;
  using Superclass = MammogramToBinaryImageFilter<TInputImage, TOutputImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  microcalcTypeMacro(PercentileCandidateImageFilter, MammogramToBinaryImageFilter);

  using DifferenceImageType = Image<float, TInputImage::ImageDimension>;

  /** From BicubicBackgroundSubtractionImageFilter. Optional: it is otherwise computed here. */
  itkSetInputMacro(DifferenceImage, DifferenceImageType);
  itkGetInputMacro(DifferenceImage, DifferenceImageType);

  /** The side of the background's tiles, in pixels. Default: 30. */
  itkSetClampMacro(TileSize, unsigned int, 1, 1U << 20);
  itkGetConstMacro(TileSize, unsigned int);

  /** The top share of the pixels that each threshold lets through. Default: 0.05. */
  itkSetClampMacro(Fraction, double, 0, 1);
  itkGetConstMacro(Fraction, double);

protected:
  PercentileCandidateImageFilter();

  void
  GenerateData() override;

  void
  PrintSelf(std::ostream & os, Indent indent) const override;

private:
  unsigned int m_TileSize = microcalc::SegmentationSettings().tile;
  double       m_Fraction = 0.05;
};
} // namespace itk

#ifndef ITK_MANUAL_INSTANTIATION
#  include "itkPercentileCandidateImageFilter.hxx"
#endif

#endif
