#ifndef itkCalcificationLabelMapFilter_h
#define itkCalcificationLabelMapFilter_h

#include "itkMammogramToBinaryImageFilter.h"

namespace itk
{
/** \class CalcificationLabelMapFilter
 * \brief Turns another detector's probability image, or a mask, into a label map of calcifications.
 *
 * Each 8-connected component from the threshold up is a calcification, with its highest value as its probability.
 * Values above 1 count as 1. With a mask, those whose centres lie outside it are left out.
 *
 * \ingroup Microcalcification
 */
template <typename TInputImage, typename TOutputImage = CalcificationLabelMap<TInputImage::ImageDimension>>
class ITK_TEMPLATE_EXPORT CalcificationLabelMapFilter : public MammogramToBinaryImageFilter<TInputImage, TOutputImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(CalcificationLabelMapFilter);

  using Self = CalcificationLabelMapFilter;
  using Superclass = MammogramToBinaryImageFilter<TInputImage, TOutputImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  microcalcTypeMacro(CalcificationLabelMapFilter, MammogramToBinaryImageFilter);

  /** Default: 0.5. */
  itkSetMacro(Threshold, double);
  itkGetConstMacro(Threshold, double);

protected:
  CalcificationLabelMapFilter() = default;

  void
  GenerateData() override
  {
    const microcalc::Threads       threads = microcalc::ThreadsOf(*this);
    const microcalc::FloatPixels   probabilities(*this->GetInput(), threads);
    const microcalc::RunLengthMask region = this->GetMaskedPixels();
    auto       found = microcalc::ThresholdProbabilities(probabilities, m_Threshold, this->GetSpacingMm());
    const auto outside = [&](const microcalc::Calcification & one) { return !microcalc::Contains(region, one.centre); };
    found.erase(std::remove_if(found.begin(), found.end(), outside), found.end());
    this->WriteForeground(microcalc::PixelsOf(found), found);
  }

  void
  PrintSelf(std::ostream & os, Indent indent) const override
  {
    Superclass::PrintSelf(os, indent);
    os << indent << "Threshold: " << m_Threshold << '\n';
  }

private:
  double m_Threshold = 0.5;
};
} // namespace itk

#endif
