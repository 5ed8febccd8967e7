#ifndef itkMammogramToBinaryImageFilter_h
#define itkMammogramToBinaryImageFilter_h

#include "itkMammogramImageFilter.h"
#include "microcalc/detail/LabelMaps.h"

namespace itk
{
/** \class MammogramToBinaryImageFilter
 * \brief A filter whose output is ForegroundValue on what it finds, and 0 elsewhere and outside the mask.
 *
 * The output may be a CalcificationLabelMap instead, which also holds each object's probability.
 *
 * \ingroup Microcalcification
 */
template <typename TInputImage, typename TOutputImage>
class ITK_TEMPLATE_EXPORT MammogramToBinaryImageFilter : public MammogramImageFilter<TInputImage, TOutputImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(MammogramToBinaryImageFilter);

  using Self = MammogramToBinaryImageFilter;
  using Superclass = MammogramImageFilter<TInputImage, TOutputImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  microcalcTypeMacro(MammogramToBinaryImageFilter, MammogramImageFilter);

  using OutputPixelType = typename TOutputImage::PixelType;

  /** Default: the pixel type's maximum. */
  itkSetMacro(ForegroundValue, OutputPixelType);
  itkGetConstMacro(ForegroundValue, OutputPixelType);

protected:
  MammogramToBinaryImageFilter() = default;

  /** Allocates and fills the output, which ends the work. A label map takes its probabilities from those `known`. */
  void
  WriteForeground(const microcalc::RunLengthMask &              foreground,
                  const std::vector<microcalc::Calcification> & known = {});

  void
  PrintSelf(std::ostream & os, Indent indent) const override;

private:
  OutputPixelType m_ForegroundValue = NumericTraits<OutputPixelType>::max();
};
} // namespace itk

#ifndef ITK_MANUAL_INSTANTIATION
#  include "itkMammogramToBinaryImageFilter.hxx"
#endif

#endif
