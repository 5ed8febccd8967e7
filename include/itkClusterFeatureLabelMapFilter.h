#ifndef itkClusterFeatureLabelMapFilter_h
#define itkClusterFeatureLabelMapFilter_h

#include "itkClusterFeatureCalculator.h"
#include "itkFindingLabelObject.h"
#include "itkInPlaceLabelMapFilter.h"

namespace itk
{
/** \class ClusterFeatureLabelMapFilter
 * \brief Adds its features to each object of a FindingLabelMap, and with the full set, its BI-RADS descriptors.
 *
 * ClusterFeatureCalculator does the work, and describes the features. Those of the groups "detector" and "breast" are
 * NaN unless FindingContextLabelMapFilter comes first.
 *
 * \ingroup Microcalcification
 */
template <typename TLabelMap, typename TFeatureImage>
class ITK_TEMPLATE_EXPORT ClusterFeatureLabelMapFilter : public InPlaceLabelMapFilter<TLabelMap>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(ClusterFeatureLabelMapFilter);

  using Self = ClusterFeatureLabelMapFilter;
  using Superclass = InPlaceLabelMapFilter<TLabelMap>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  microcalcTypeMacro(ClusterFeatureLabelMapFilter, InPlaceLabelMapFilter);

  /** The mammogram, not enhanced, on the label map's grid. Required. */
  itkSetInputMacro(FeatureImage, TFeatureImage);
  itkGetInputMacro(FeatureImage, TFeatureImage);

  /** Leaves out all but the paper's 51. Default: off. */
  itkSetMacro(PaperFeaturesOnly, bool);
  itkGetConstMacro(PaperFeaturesOnly, bool);
  itkBooleanMacro(PaperFeaturesOnly);

protected:
  ClusterFeatureLabelMapFilter() { this->AddRequiredInputName("FeatureImage"); }

  void
  GenerateInputRequestedRegion() override
  {
    Superclass::GenerateInputRequestedRegion();
    this->ProcessObject::GetInput("FeatureImage")->SetRequestedRegionToLargestPossibleRegion();
  }

  void
  GenerateData() override
  {
    this->AllocateOutputs();
    const auto calculator = ClusterFeatureCalculator<TLabelMap, TFeatureImage>::New();
    calculator->SetLabelMap(this->GetOutput());
    calculator->SetImage(this->GetFeatureImage());
    calculator->SetPaperFeaturesOnly(m_PaperFeaturesOnly);
    calculator->SetNumberOfWorkUnits(std::min(this->GetNumberOfWorkUnits(), microcalc::AvailableCores()));
    calculator->Compute();
    for (const auto & object : this->GetOutput()->GetLabelObjects())
    {
      object->GetModifiableFinding().features = calculator->GetFeatures(object->GetLabel());
      if (!m_PaperFeaturesOnly)
      {
        microcalc::SetContextFeatures(object->GetModifiableFinding());
        microcalc::AssignDescriptors(object->GetModifiableFinding());
      }
    }
  }

  void
  PrintSelf(std::ostream & os, Indent indent) const override
  {
    Superclass::PrintSelf(os, indent);
    os << indent << "PaperFeaturesOnly: " << m_PaperFeaturesOnly << '\n';
  }

private:
  bool m_PaperFeaturesOnly = false;
};
} // namespace itk

#endif
