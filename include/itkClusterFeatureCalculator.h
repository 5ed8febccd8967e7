#ifndef itkClusterFeatureCalculator_h
#define itkClusterFeatureCalculator_h

#include "microcalc/Features.h"
#include "microcalc/detail/ItkBridge.h"

#include <map>

namespace itk
{
/** \class ClusterFeatureCalculator
 * \brief Describes each finding of a label map, in physical units.
 *
 * A label object is a finding, and its 8-connected parts are the calcifications. The image is the mammogram, with
 * calcium bright and true spacing, on the label map's grid. Features are asked for by name. The first 51 are those of
 * section 5 of Alam, Denton and Zwiggelaar, J. Imaging 5(9):76, 2019; docs/features.md defines all. One that is
 * undefined, such as a standard deviation over one calcification, is NaN.
 *
 * Like ITK's other calculators it is not part of a pipeline: update its inputs before Compute().
 * ClusterFeatureLabelMapFilter is its form for pipelines.
 *
 * \ingroup Microcalcification
 */
template <typename TLabelMap, typename TImage>
class ITK_TEMPLATE_EXPORT ClusterFeatureCalculator : public Object
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(ClusterFeatureCalculator);

  using Self = ClusterFeatureCalculator;
  using Superclass = Object;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  microcalcTypeMacro(ClusterFeatureCalculator, Object);

  using LabelType = typename TLabelMap::LabelType;

  itkSetConstObjectMacro(LabelMap, TLabelMap);
  itkGetConstObjectMacro(LabelMap, TLabelMap);

  itkSetConstObjectMacro(Image, TImage);
  itkGetConstObjectMacro(Image, TImage);

  /** Leaves out all but the paper's 51. Default: off. */
  itkSetMacro(PaperFeaturesOnly, bool);
  itkGetConstMacro(PaperFeaturesOnly, bool);
  itkBooleanMacro(PaperFeaturesOnly);

  /** Default: ITK's global number of threads. */
  itkSetMacro(NumberOfWorkUnits, unsigned int);
  itkGetConstMacro(NumberOfWorkUnits, unsigned int);

  void
  Compute();

  std::vector<std::string>
  GetFeatureNames() const;

  /** Throws for a label or a name that was not computed. */
  double
  GetFeature(LabelType label, const std::string & name) const;

  /** In the order of GetFeatureNames(). */
  const std::vector<double> &
  GetFeatures(LabelType label) const;

protected:
  ClusterFeatureCalculator() = default;

  void
  PrintSelf(std::ostream & os, Indent indent) const override;

private:
  microcalc::FeatureSet
  GetFeatureSet() const
  {
    return m_PaperFeaturesOnly ? microcalc::FeatureSet::Paper : microcalc::FeatureSet::Full;
  }

  typename TLabelMap::ConstPointer         m_LabelMap;
  typename TImage::ConstPointer            m_Image;
  bool                                     m_PaperFeaturesOnly = false;
  unsigned int                             m_NumberOfWorkUnits = MultiThreaderBase::GetGlobalDefaultNumberOfThreads();
  std::map<LabelType, std::vector<double>> m_Features;
};
} // namespace itk

#ifndef ITK_MANUAL_INSTANTIATION
#  include "itkClusterFeatureCalculator.hxx"
#endif

#endif
