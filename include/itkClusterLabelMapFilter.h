#ifndef itkClusterLabelMapFilter_h
#define itkClusterLabelMapFilter_h

#include "itkMammogramImageFilter.h"
#include "microcalc/detail/LabelMaps.h"

namespace itk
{
/** \class ClusterLabelMapFilter
 * \brief Groups calcifications into findings, each with a confidence that it is a cluster.
 *
 * The input is a CalcificationLabelMap. In a binary image or another label map, each 8-connected component is taken to
 * be a calcification for certain. The output has an object per finding, labelled from 1 in order of falling confidence.
 * A FindingLabelMap also holds their calcifications and confidences. With a mask, only the calcifications whose
 * centroids lie in it are taken.
 *
 * \ingroup Microcalcification
 */
template <typename TInputImage, typename TOutputImage = FindingLabelMap<TInputImage::ImageDimension>>
class ITK_TEMPLATE_EXPORT ClusterLabelMapFilter : public MammogramImageFilter<TInputImage, TOutputImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(ClusterLabelMapFilter);

  using Self = ClusterLabelMapFilter;
  using Superclass = MammogramImageFilter<TInputImage, TOutputImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  microcalcTypeMacro(ClusterLabelMapFilter, MammogramImageFilter);

  using LabelType = typename TOutputImage::LabelType;

  /** Calcifications this near each other, in millimetres, belong together. Default: 5. */
  itkSetClampMacro(LinkDistance, double, 0.001, 1000);
  itkGetConstMacro(LinkDistance, double);

  /** Smaller groups are no findings. Default: 3. */
  itkSetClampMacro(MinimumObjects, unsigned int, 1, NumericTraits<unsigned int>::max());
  itkGetConstMacro(MinimumObjects, unsigned int);

  /** Findings with less are left out. Default: 0.5, as for `microcalc analyze`. */
  itkSetClampMacro(MinimumConfidence, double, 0, 1);
  itkGetConstMacro(MinimumConfidence, double);

  /** A reader has marked one finding: the calcifications go into label 1, however few. If they have probabilities,
   * strays far from the main group are left out. Default: off. */
  itkSetMacro(Marked, bool);
  itkGetConstMacro(Marked, bool);
  itkBooleanMacro(Marked);

  /** From 0 to 1, after an update. Throws if there is no such finding. */
  double
  GetConfidence(LabelType label) const;

protected:
  ClusterLabelMapFilter() = default;

  void
  GenerateData() override;

  void
  PrintSelf(std::ostream & os, Indent indent) const override;

private:
  double              m_LinkDistance = microcalc::GroupingSettings().linkMm;
  unsigned int        m_MinimumObjects = microcalc::GroupingSettings().minObjects;
  double              m_MinimumConfidence = microcalc::DefaultMinConfidence;
  bool                m_Marked = false;
  std::vector<double> m_Confidences;
};
} // namespace itk

#ifndef ITK_MANUAL_INSTANTIATION
#  include "itkClusterLabelMapFilter.hxx"
#endif

#endif
