#ifndef itkCalciumProbabilityImageFilter_h
#define itkCalciumProbabilityImageFilter_h

#include "itkMammogramImageFilter.h"

namespace itk
{
/** \class CalciumProbabilityImageFilter
 * \brief The probability that each pixel is calcium, by the segmentation network.
 *
 * The input is the enhanced image, and the output type should be real. The output is 0 outside the mask, or with no
 * mask outside the breast. Arteries count as calcium. AdaptiveCandidateImageFilter runs the same network, and outlines
 * and classifies what it finds.
 *
 * \ingroup Microcalcification
 */
template <typename TInputImage, typename TOutputImage>
class ITK_TEMPLATE_EXPORT CalciumProbabilityImageFilter : public MammogramImageFilter<TInputImage, TOutputImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(CalciumProbabilityImageFilter);

  using Self = CalciumProbabilityImageFilter;
  using Superclass = MammogramImageFilter<TInputImage, TOutputImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  microcalcTypeMacro(CalciumProbabilityImageFilter, MammogramImageFilter);

protected:
  CalciumProbabilityImageFilter() = default;

  void
  GenerateData() override
  {
    const microcalc::Threads       threads = microcalc::ThreadsOf(*this);
    const microcalc::Spacing       spacing = this->GetSpacingMm();
    const microcalc::FloatPixels   enhanced(*this->GetInput(), threads.Part(0, 0.05));
    const microcalc::RunLengthMask region = this->GetSearchedPixels(enhanced, threads.Part(0.05, 0.2));
    microcalc::FillFromFloats(*this->GetOutput(), threads.Part(0.2, 1), [&](microcalc::View<float> output) {
      microcalc::CalciumProbabilities(enhanced, spacing, region, output, threads.Part(0.2, 0.95));
    });
    threads.Report(1);
  }
};
} // namespace itk

#endif
