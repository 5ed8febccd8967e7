#ifndef itkMicrocalcificationSegmentationImageFilter_h
#define itkMicrocalcificationSegmentationImageFilter_h

#include "itkAdaptiveCandidateImageFilter.h"
#include "itkBreastMaskImageFilter.h"
#include "itkCalcificationLabelMapFilter.h"
#include "itkClusterBlockImageFilter.h"
#include "itkDWTEnhancementImageFilter.h"
#include "itkPercentileCandidateImageFilter.h"

#include <functional>

// Like itkSetMacro and itkGetConstMacro, for a field of the settings.
#define microcalcSettingMacro(name, type, field) \
  void Set##name(type value)                     \
  {                                              \
    if (m_Settings.field != value)               \
    {                                            \
      m_Settings.field = value;                  \
      this->Modified();                          \
    }                                            \
  }                                              \
  type Get##name() const                         \
  {                                              \
    return m_Settings.field;                     \
  }                                              \
  ITK_MACROEND_NOOP_STATEMENT

namespace itk
{
/** \class MicrocalcificationSegmentationImageFilter
 * \brief Segments clustered microcalcifications: enhancement, background, candidates and the cluster rule in one.
 *
 * The input is a mammogram with calcium bright and true spacing. The whole of it is enhanced; the mask limits the
 * later stages. The stages' own filters describe the parameters.
 *
 * The adaptive method, which is the default, can search a whole image. That of Alam, Denton and Zwiggelaar
 * (J. Imaging 5(9):76, 2019) marks something in any tissue, so give it a patch, as a crop or as a mask.
 * SetDetector() puts any other in their place. With a CalcificationLabelMap as the output, probabilities are kept.
 *
 * \ingroup Microcalcification
 */
template <typename TInputImage, typename TOutputImage>
class ITK_TEMPLATE_EXPORT MicrocalcificationSegmentationImageFilter
  : public MammogramToBinaryImageFilter<TInputImage, TOutputImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(MicrocalcificationSegmentationImageFilter);

  using Self = MicrocalcificationSegmentationImageFilter;
  using Superclass = MammogramToBinaryImageFilter<TInputImage, TOutputImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  microcalcTypeMacro(MicrocalcificationSegmentationImageFilter, MammogramToBinaryImageFilter);

  using SettingsType = microcalc::SegmentationSettings;
  using RealImageType = Image<float, TInputImage::ImageDimension>;
  using typename Superclass::MaskImageType;
  using BreastMaskFilterType = BreastMaskImageFilter<RealImageType, MaskImageType>;

  /** All of the parameters at once. */
  void
  SetSettings(const SettingsType & settings);
  itkGetConstReferenceMacro(Settings, SettingsType);

  /** Default: adaptive. */
  microcalcSettingMacro(Method, microcalc::Method, method);
  /** Of the enhancement. Default: 0.1. */
  microcalcSettingMacro(Weight, double, weight);
  /** Of the enhancement. Default: 3. */
  microcalcSettingMacro(Levels, unsigned int, levels);
  /** Of the paper's background, in pixels. Default: 30. */
  microcalcSettingMacro(TileSize, unsigned int, tile);
  /** Default: unset, which means blocks for the paper's method and sliding for the adaptive one. */
  microcalcSettingMacro(Rule, std::optional<microcalc::ClusterRule>, rule);
  /** The side of the cluster rule's square, in millimetres. Default: 10. */
  microcalcSettingMacro(BlockSize, double, blockMm);
  /** Unless 0, that side in pixels. Default: 0. */
  microcalcSettingMacro(BlockPixels, unsigned int, blockPixels);
  /** How many calcifications a square must hold. Default: 3. */
  microcalcSettingMacro(MinimumObjects, unsigned int, minObjects);

  /** Takes the place of the method's detector: a chain of filters, whose first is given the enhanced image, and whose
   * last gives a mask or a probability image. That is cut at 0.5, within the mask or else the breast. */
  template <typename TFirst, typename TLast>
  void
  SetDetector(TFirst * first, TLast * last);

  /** The same for a single filter. */
  template <typename TDetector>
  void
  SetDetector(TDetector * detector)
  {
    this->SetDetector(detector, detector);
  }

  /** The stage that finds where a detector searches, unless there is a mask. */
  itkGetConstObjectMacro(BreastMaskFilter, BreastMaskFilterType);

  /** Takes in those of the detector's first and last filters. */
  ModifiedTimeType
  GetMTime() const override;

protected:
  MicrocalcificationSegmentationImageFilter() = default;

  void
  GenerateData() override;

  void
  PrintSelf(std::ostream & os, Indent indent) const override;

private:
  /** Label maps cost more than images where there are very many objects, so they are made only if wanted. */
  using CandidatesType =
    std::conditional_t<microcalc::IsLabelMapOf<TOutputImage, CalcificationLabelObject>, TOutputImage, MaskImageType>;

  /** Connects a detector to the enhanced image and the mask, and returns its last filter. */
  using DetectorType =
    std::function<typename ImageSource<CandidatesType>::Pointer(const RealImageType *, const MaskImageType *)>;

  typename ImageSource<CandidatesType>::Pointer
  ConnectMethod(const RealImageType * enhanced, const MaskImageType * mask) const;

  SettingsType                           m_Settings;
  DetectorType                           m_Detector;
  std::vector<ProcessObject::Pointer>    m_DetectorEnds;
  typename BreastMaskFilterType::Pointer m_BreastMaskFilter = BreastMaskFilterType::New();
};
} // namespace itk

#undef microcalcSettingMacro

#ifndef ITK_MANUAL_INSTANTIATION
#  include "itkMicrocalcificationSegmentationImageFilter.hxx"
#endif

#endif
