#ifndef itkCalcificationLabelObject_h
#define itkCalcificationLabelObject_h

#include "itkLabelMap.h"
#include "itkLabelObject.h"
#include "microcalc/Finding.h"
#include "microcalc/detail/ItkBridge.h"

namespace itk
{
/** \class CalcificationLabelObject
 * \brief One calcification, with its probability, kind and measurements.
 *
 * A filter of this module that finds calcifications gives these if its output is a label map of them. The map holds
 * all that the detector found, and GetKept() is false for those that a binary image would leave out. Positions are
 * pixels from the start of the map's region.
 *
 * \ingroup Microcalcification
 */
template <typename TLabel, unsigned int VImageDimension>
class ITK_TEMPLATE_EXPORT CalcificationLabelObject : public LabelObject<TLabel, VImageDimension>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(CalcificationLabelObject);

  using Self = CalcificationLabelObject;
  using Superclass = LabelObject<TLabel, VImageDimension>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  microcalcTypeMacro(CalcificationLabelObject, LabelObject);

  using ConstWeakPointer = WeakPointer<const Self>;
  using LabelMapType = LabelMap<Self>;

  /** All of the attributes. */
  const microcalc::Calcification &
  GetCalcification() const
  {
    return m_Calcification;
  }
  void
  SetCalcification(microcalc::Calcification calcification)
  {
    m_Calcification = std::move(calcification);
  }

  /** From 0 to 1. An outline that came with none has 1. */
  double
  GetProbability() const
  {
    return m_Calcification.probability;
  }
  void
  SetProbability(double probability)
  {
    m_Calcification.probability = probability;
    m_Calcification.isDetected = true;
  }

  /** False if it is unlikely, isolated or in an artery. It is then in no finding. */
  bool
  GetKept() const
  {
    return m_Calcification.isKept;
  }

  microcalc::CalcificationKind
  GetKind() const
  {
    return m_Calcification.kind;
  }

  /** In square millimetres. */
  double
  GetArea() const
  {
    return m_Calcification.areaMm2;
  }

  /** In millimetres. */
  double
  GetLength() const
  {
    return m_Calcification.lengthMm;
  }

  template <typename TSource>
  void
  CopyAttributesFrom(const TSource * source)
  {
    Superclass::CopyAttributesFrom(source);
    m_Calcification = source->GetCalcification();
  }

  template <typename TSource>
  void
  CopyAllFrom(const TSource * source)
  {
    this->CopyLinesFrom(source);
    this->CopyAttributesFrom(source);
  }

protected:
  CalcificationLabelObject() = default;

private:
  microcalc::Calcification m_Calcification;
};

template <unsigned int VImageDimension>
using CalcificationLabelMap = LabelMap<CalcificationLabelObject<SizeValueType, VImageDimension>>;

namespace Functor
{
microcalcAccessorMacro(Probability);
microcalcAccessorMacro(Kept);
microcalcAccessorMacro(Area);
microcalcAccessorMacro(Length);
} // namespace Functor
} // namespace itk

#endif
