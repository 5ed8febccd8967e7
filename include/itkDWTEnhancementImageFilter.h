#ifndef itkDWTEnhancementImageFilter_h
#define itkDWTEnhancementImageFilter_h

#include "itkMammogramImageFilter.h"

namespace itk
{
/** \class DWTEnhancementImageFilter
 * \brief Sharpens by multiplying each detail band of a CDF 9/7 wavelet transform by 1 + a weight.
 *
 * Section 2.2.1 of Alam, Denton and Zwiggelaar, J. Imaging 5(9):76, 2019. The image is mirrored at its edges, and may
 * have any size. A weight of 0 returns the input. Pixels outside the mask are copied.
 *
 * Sharpness is Vu and Chandler's FISH index of the whole image, with the input's range of greys taken as 0 to 255.
 *
 * \ingroup Microcalcification
 */
template <typename TInputImage, typename TOutputImage>
class ITK_TEMPLATE_EXPORT DWTEnhancementImageFilter : public MammogramImageFilter<TInputImage, TOutputImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(DWTEnhancementImageFilter);

  using Self = DWTEnhancementImageFilter;
  using Superclass = MammogramImageFilter<TInputImage, TOutputImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  microcalcTypeMacro(DWTEnhancementImageFilter, MammogramImageFilter);

  /** Sets the weight of all three orientations. Default: 0.1. */
  void
  SetWeight(double weight);

  /** The weights of the bands that respond to horizontal edges, vertical edges and diagonal detail. */
  itkSetMacro(HorizontalWeight, double);
  itkGetConstMacro(HorizontalWeight, double);

  itkSetMacro(VerticalWeight, double);
  itkGetConstMacro(VerticalWeight, double);

  itkSetMacro(DiagonalWeight, double);
  itkGetConstMacro(DiagonalWeight, double);

  /** Default: 3. */
  itkSetClampMacro(Levels, unsigned int, 1, 16);
  itkGetConstMacro(Levels, unsigned int);

  /** Above 0, one weight is chosen that raises the sharpness by this much, up to MaximumWeight. Default: 0. */
  itkSetClampMacro(SharpnessIncrease, double, 0, NumericTraits<double>::max());
  itkGetConstMacro(SharpnessIncrease, double);

  /** Default: 0.8. */
  itkSetClampMacro(MaximumWeight, double, 0, NumericTraits<double>::max());
  itkGetConstMacro(MaximumWeight, double);

  /** Measures the sharpness although the weight is fixed. Default: off. */
  itkSetMacro(MeasureSharpness, bool);
  itkGetConstMacro(MeasureSharpness, bool);
  itkBooleanMacro(MeasureSharpness);

  /** After an update, if it was measured; else NaN. The output's is that before rounding and masking. */
  itkGetConstMacro(InputSharpness, double);
  itkGetConstMacro(OutputSharpness, double);

  /** After an update with a SharpnessIncrease; else NaN. */
  itkGetConstMacro(ChosenWeight, double);

protected:
  DWTEnhancementImageFilter() = default;

  void
  GenerateData() override;

  void
  PrintSelf(std::ostream & os, Indent indent) const override;

private:
  double       m_HorizontalWeight = microcalc::SegmentationSettings().weight;
  double       m_VerticalWeight = m_HorizontalWeight;
  double       m_DiagonalWeight = m_HorizontalWeight;
  unsigned int m_Levels = microcalc::SegmentationSettings().levels;
  double       m_SharpnessIncrease = 0;
  double       m_MaximumWeight = 0.8;
  bool         m_MeasureSharpness = false;
  double       m_InputSharpness = NAN;
  double       m_OutputSharpness = NAN;
  double       m_ChosenWeight = NAN;
};
} // namespace itk

#ifndef ITK_MANUAL_INSTANTIATION
#  include "itkDWTEnhancementImageFilter.hxx"
#endif

#endif
