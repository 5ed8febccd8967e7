#ifndef itkFindingLabelObject_h
#define itkFindingLabelObject_h

#include "itkCalcificationLabelObject.h"
#include "microcalc/Features.h"

namespace itk
{
/** \class FindingLabelObject
 * \brief One finding, with its calcifications, confidence, features and score.
 *
 * ClusterLabelMapFilter sets the first two, ClusterFeatureLabelMapFilter the features, and MalignancyLabelMapFilter
 * the score. ITK's AttributeOpeningLabelMapFilter, AttributeKeepNObjectsLabelMapFilter and
 * AttributeRelabelLabelMapFilter take the accessors below, to keep and sort findings by them.
 *
 * \ingroup Microcalcification
 */
template <typename TLabel, unsigned int VImageDimension>
class ITK_TEMPLATE_EXPORT FindingLabelObject : public LabelObject<TLabel, VImageDimension>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(FindingLabelObject);

  using Self = FindingLabelObject;
  using Superclass = LabelObject<TLabel, VImageDimension>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  microcalcTypeMacro(FindingLabelObject, LabelObject);

  using ConstWeakPointer = WeakPointer<const Self>;
  using LabelMapType = LabelMap<Self>;

  /** All of the attributes. */
  const microcalc::Finding &
  GetFinding() const
  {
    return m_Finding;
  }
  microcalc::Finding &
  GetModifiableFinding()
  {
    return m_Finding;
  }

  SizeValueType
  GetNumberOfCalcifications() const
  {
    return m_Finding.calcifications.size();
  }

  /** From 0 to 1: is it a cluster? */
  double
  GetConfidence() const
  {
    return m_Finding.confidence;
  }

  /** The probability of cancer, or -1 if it has no score, so that it sorts last. */
  double
  GetMalignancy() const
  {
    return m_Finding.malignancy.value_or(-1);
  }

  /** By its name in docs/features.md. Throws if it was not measured. */
  double
  GetFeature(const std::string & name) const
  {
    const std::size_t index = microcalc::FindFeature(name).value_or(m_Finding.features.size());
    if (index >= m_Finding.features.size())
    {
      itkGenericExceptionMacro(<< "No feature named '" << name
                               << "' was measured. ClusterFeatureLabelMapFilter measures them.");
    }
    return m_Finding.features[index];
  }

  template <typename TSource>
  void
  CopyAttributesFrom(const TSource * source)
  {
    Superclass::CopyAttributesFrom(source);
    m_Finding = source->GetFinding();
  }

  template <typename TSource>
  void
  CopyAllFrom(const TSource * source)
  {
    this->CopyLinesFrom(source);
    this->CopyAttributesFrom(source);
  }

protected:
  FindingLabelObject() = default;

private:
  microcalc::Finding m_Finding;
};

template <unsigned int VImageDimension>
using FindingLabelMap = LabelMap<FindingLabelObject<SizeValueType, VImageDimension>>;

namespace Functor
{
microcalcAccessorMacro(NumberOfCalcifications);
microcalcAccessorMacro(Confidence);
microcalcAccessorMacro(Malignancy);
} // namespace Functor
} // namespace itk

#endif
