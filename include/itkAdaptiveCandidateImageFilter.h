#ifndef itkAdaptiveCandidateImageFilter_h
#define itkAdaptiveCandidateImageFilter_h

#include "itkMammogramToBinaryImageFilter.h"

namespace itk
{
/** \class AdaptiveCandidateImageFilter
 * \brief Outlines the spots that stand out from the noise around them.
 *
 * It does the job of PercentileCandidateImageFilter, on the same input, but leaves plain tissue clean and so can
 * search a whole mammogram. It works in millimetres, and gives the same result after any linear change of grey scale
 * that keeps calcium bright. With no mask it searches where BreastMaskImageFilter would. Give it a
 * CalcificationLabelMap as its output type to keep the probabilities, which the confidence of a cluster needs.
 *
 * \ingroup Microcalcification
 */
template <typename TInputImage, typename TOutputImage>
class ITK_TEMPLATE_EXPORT AdaptiveCandidateImageFilter : public MammogramToBinaryImageFilter<TInputImage, TOutputImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(AdaptiveCandidateImageFilter);

  using Self = AdaptiveCandidateImageFilter;
  using Superclass = MammogramToBinaryImageFilter<TInputImage, TOutputImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  microcalcTypeMacro(AdaptiveCandidateImageFilter, MammogramToBinaryImageFilter);

  using DifferenceImageType = Image<float, TInputImage::ImageDimension>;

  /** Optional: spots are then sought in this. The filter otherwise finds the background of each spot by itself. */
  itkSetInputMacro(DifferenceImage, DifferenceImageType);
  itkGetInputMacro(DifferenceImage, DifferenceImageType);

  /** Spots that are less likely to be calcium are not outlined. Their neighbours shift this either way. Default: 0.15.
   */
  itkSetClampMacro(MinimumProbability, double, 0, 1);
  itkGetConstMacro(MinimumProbability, double);

protected:
  AdaptiveCandidateImageFilter();

  void
  GenerateData() override;

  void
  PrintSelf(std::ostream & os, Indent indent) const override;

private:
  double m_MinimumProbability = microcalc::DefaultMinProbability;
};
} // namespace itk

#ifndef ITK_MANUAL_INSTANTIATION
#  include "itkAdaptiveCandidateImageFilter.hxx"
#endif

#endif
