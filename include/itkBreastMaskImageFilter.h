#ifndef itkBreastMaskImageFilter_h
#define itkBreastMaskImageFilter_h

#include "itkMammogramToBinaryImageFilter.h"

namespace itk
{
/** \class BreastMaskImageFilter
 * \brief Marks the tissue to search: the breast, without air, padding, frames, labels, text or an implant.
 *
 * An image that shows no background, such as a crop, is tissue from edge to edge.
 *
 * \ingroup Microcalcification
 */
template <typename TInputImage, typename TOutputImage>
class ITK_TEMPLATE_EXPORT BreastMaskImageFilter : public MammogramToBinaryImageFilter<TInputImage, TOutputImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(BreastMaskImageFilter);

  using Self = BreastMaskImageFilter;
  using Superclass = MammogramToBinaryImageFilter<TInputImage, TOutputImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  microcalcTypeMacro(BreastMaskImageFilter, MammogramToBinaryImageFilter);

  /** How much is left out at the skin, in millimetres. The image's own edges lose nothing. Default: 1.5. */
  itkSetClampMacro(SkinMargin, double, 0, 100);
  itkGetConstMacro(SkinMargin, double);

  /** After an update: what a picture may show, and the areas that were left out. */
  itkGetConstReferenceMacro(Breast, microcalc::Breast);

protected:
  BreastMaskImageFilter() = default;

  void
  GenerateData() override;

  void
  PrintSelf(std::ostream & os, Indent indent) const override;

private:
  microcalc::Breast m_Breast;
  double            m_SkinMargin = microcalc::DefaultSkinMarginMm;
};
} // namespace itk

#ifndef ITK_MANUAL_INSTANTIATION
#  include "itkBreastMaskImageFilter.hxx"
#endif

#endif
