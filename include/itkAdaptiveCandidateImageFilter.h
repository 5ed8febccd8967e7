#ifndef itkAdaptiveCandidateImageFilter_h
#define itkAdaptiveCandidateImageFilter_h

#include "itkMammogramToBinaryImageFilter.h"

namespace itk
{
/** \class AdaptiveCandidateImageFilter
 * \brief Outlines the calcifications that a segmentation network finds.
 *
 * It does the job of PercentileCandidateImageFilter, on the same input, but leaves plain tissue clean and so can
 * search a whole mammogram. It works in millimetres, and gives the same result after any linear change of grey scale
 * that keeps calcium bright. With no mask it searches where BreastMaskImageFilter would. Give it a
 * CalcificationLabelMap as its output type to keep the probabilities, which the confidence of a cluster needs, and the
 * arteries, which a binary image leaves out. CalciumProbabilityImageFilter gives the network's own output.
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

  /** Optional: calcium is then sought in this. The filter otherwise finds the background by itself. */
  itkSetInputMacro(DifferenceImage, DifferenceImageType);
  itkGetInputMacro(DifferenceImage, DifferenceImageType);

  /** Calcifications that are less likely than this are not kept, nor are doubtful ones beside plain ones. Default:
   * 0.05. */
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
