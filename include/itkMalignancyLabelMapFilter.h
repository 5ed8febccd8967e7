#ifndef itkMalignancyLabelMapFilter_h
#define itkMalignancyLabelMapFilter_h

#include "itkInPlaceLabelMapFilter.h"
#include "microcalc/Analysis.h"
#include "microcalc/detail/LabelMaps.h"

namespace itk
{
/** \class MalignancyLabelMapFilter
 * \brief Adds its probability of cancer, and the reasons for it, to each object of a FindingLabelMap.
 *
 * The findings must have their features. One with no calcification gets no score, and none does at a pixel size to
 * which the model does not apply. Link Microcalcification::Analysis. For research only. Not a medical device.
 *
 * \ingroup Microcalcification
 */
template <typename TLabelMap>
class ITK_TEMPLATE_EXPORT MalignancyLabelMapFilter : public InPlaceLabelMapFilter<TLabelMap>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(MalignancyLabelMapFilter);

  using Self = MalignancyLabelMapFilter;
  using Superclass = InPlaceLabelMapFilter<TLabelMap>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  microcalcTypeMacro(MalignancyLabelMapFilter, InPlaceLabelMapFilter);

  /** Null, the default, is the embedded model. microcalc::SettingsOf() gives the segmentation that a model expects. */
  void
  SetModel(std::shared_ptr<const microcalc::Model> model)
  {
    m_Model = std::move(model);
    this->Modified();
  }

  /** After an update, why the model does not apply. Otherwise empty. */
  itkGetConstReferenceMacro(Message, std::string);

protected:
  MalignancyLabelMapFilter() = default;

  void
  GenerateData() override
  {
    this->AllocateOutputs();
    m_Message = microcalc::ScoreFindings(microcalc::FindingsIn(*this->GetOutput()),
                                         microcalc::SpacingMm(*this->GetOutput(), this->GetNameOfClass()),
                                         m_Model ? *m_Model : *microcalc::EmbeddedModel(),
                                         std::min(this->GetNumberOfWorkUnits(), microcalc::AvailableCores()));
  }

private:
  std::shared_ptr<const microcalc::Model> m_Model;
  std::string                             m_Message;
};
} // namespace itk

#endif
