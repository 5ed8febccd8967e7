#ifndef microcalc_itkFindingContextLabelMapFilter_h
#define microcalc_itkFindingContextLabelMapFilter_h

#include "itkInPlaceLabelMapFilter.h"
#include "microcalc/detail/ItkBridge.h"
#include "microcalc/detail/LabelMaps.h"

namespace itk
{
/** \class FindingContextLabelMapFilter
 * \brief Places each object of a FindingLabelMap in its breast, and among the breast's other calcium.
 *
 * It finds the skin line, the nipple and the pectoral muscle, and sets each finding's size, location and context.
 * ClusterFeatureLabelMapFilter turns the context into features. Where the outline of the breast does not show, as in a
 * crop, a finding has no location.
 *
 * \ingroup Microcalcification
 */
template <typename TLabelMap, typename TFeatureImage>
class ITK_TEMPLATE_EXPORT FindingContextLabelMapFilter : public InPlaceLabelMapFilter<TLabelMap>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(FindingContextLabelMapFilter);

  using Self = FindingContextLabelMapFilter;
  using Superclass = InPlaceLabelMapFilter<TLabelMap>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;
  using CalcificationsType = CalcificationLabelMap<TLabelMap::ImageDimension>;

  itkNewMacro(Self);
  microcalcTypeMacro(FindingContextLabelMapFilter, InPlaceLabelMapFilter);

  /** The mammogram, not enhanced, on the label map's grid. Required. */
  itkSetInputMacro(FeatureImage, TFeatureImage);
  itkGetInputMacro(FeatureImage, TFeatureImage);

  /** All that the detector found, which is the input of ClusterLabelMapFilter unless the outlines are your own.
   * Required. */
  itkSetInputMacro(Calcifications, CalcificationsType);
  itkGetInputMacro(Calcifications, CalcificationsType);

  /** Landmarks to use in place of those in the image: your own, or those that BreastMaskImageFilter has found. */
  void
  SetAnatomy(const std::optional<microcalc::Anatomy> & anatomy)
  {
    m_Anatomy = anatomy;
    m_AnatomyIsGiven = true;
    this->Modified();
  }

  /** After an update, the landmarks that were used. */
  const std::optional<microcalc::Anatomy> &
  GetAnatomy() const
  {
    return m_Anatomy;
  }

protected:
  FindingContextLabelMapFilter()
  {
    this->AddRequiredInputName("FeatureImage");
    this->AddRequiredInputName("Calcifications");
  }

  void
  GenerateInputRequestedRegion() override
  {
    for (const auto & input : this->GetInputs())
    {
      input->SetRequestedRegionToLargestPossibleRegion();
    }
  }

  void
  GenerateData() override
  {
    this->AllocateOutputs();
    const microcalc::Spacing spacing = microcalc::SpacingMm(*this->GetOutput(), this->GetNameOfClass());
    if (!m_AnatomyIsGiven)
    {
      const microcalc::Threads     threads = microcalc::ThreadsOf(*this);
      const microcalc::FloatPixels image(*this->GetFeatureImage(), threads);
      m_Anatomy = microcalc::FindBreast(image, spacing, microcalc::DefaultSkinMarginMm, threads).anatomy;
    }
    microcalc::MeasureContext(microcalc::FindingsIn(*this->GetOutput()),
                              microcalc::CalcificationsOf(*this->GetCalcifications(), spacing),
                              m_Anatomy,
                              spacing);
  }

private:
  std::optional<microcalc::Anatomy> m_Anatomy;
  bool                              m_AnatomyIsGiven = false;
};
} // namespace itk

#endif
