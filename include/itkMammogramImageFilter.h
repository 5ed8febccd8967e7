#ifndef itkMammogramImageFilter_h
#define itkMammogramImageFilter_h

#include "itkImageToImageFilter.h"
#include "microcalc/detail/ItkBridge.h"
#include "microcalc/detail/Stages.h"

namespace itk
{
/** \class MammogramImageFilter
 * \brief What the module's filters share: one slice, taken whole, and an optional mask.
 *
 * The input is 2D, or 3D with one slice, of any scalar pixel type, with calcium bright. Work is done in single
 * precision, and integer outputs round and saturate. Each stage draws on statistics of the whole image, so the filters
 * ask for all of their inputs and produce all of their output. Results do not depend on the number of threads.
 *
 * \ingroup Microcalcification
 */
template <typename TInputImage, typename TOutputImage>
class ITK_TEMPLATE_EXPORT MammogramImageFilter : public ImageToImageFilter<TInputImage, TOutputImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(MammogramImageFilter);

  using Self = MammogramImageFilter;
  using Superclass = ImageToImageFilter<TInputImage, TOutputImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  microcalcTypeMacro(MammogramImageFilter, ImageToImageFilter);

  using MaskImageType = Image<unsigned char, TInputImage::ImageDimension>;

  /** Where to work: the non-zero pixels of an image on the input's grid. Optional. */
  itkSetInputMacro(MaskImage, MaskImageType);
  itkGetInputMacro(MaskImage, MaskImageType);

protected:
  MammogramImageFilter();

  void
  VerifyInputInformation() ITKv5_CONST override;

  void
  GenerateInputRequestedRegion() override;

  void
  EnlargeOutputRequestedRegion(DataObject * output) override;

  /** The mask's pixels, or else all. */
  microcalc::RunLengthMask
  GetMaskedPixels() const;

  /** The mask's pixels, or else those of the breast in the input. */
  microcalc::RunLengthMask
  GetSearchedPixels(microcalc::Pixels input, const microcalc::Threads & threads) const
  {
    return this->GetMaskImage()
             ? this->GetMaskedPixels()
             : microcalc::FindBreast(input, this->GetSpacingMm(), microcalc::DefaultSkinMarginMm, threads).searched;
  }

  /** Throws at 0.5 mm or more. */
  microcalc::Spacing
  GetSpacingMm() const;

  void
  PrintSelf(std::ostream & os, Indent indent) const override;
};
} // namespace itk

#ifndef ITK_MANUAL_INSTANTIATION
#  include "itkMammogramImageFilter.hxx"
#endif

#endif
