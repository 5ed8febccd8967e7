#ifndef itkClusterBlockImageFilter_h
#define itkClusterBlockImageFilter_h

#include "itkMammogramToBinaryImageFilter.h"

namespace itk
{
/** \class ClusterBlockImageFilter
 * \brief Keeps the objects of a binary image that lie three or more to a square centimetre.
 *
 * Section 2.2.3 of Alam, Denton and Zwiggelaar, J. Imaging 5(9):76, 2019. Any non-zero input is foreground. Objects are
 * 8-connected, and lie where their centroids do. With a mask, blocks start from the corner of its bounding box.
 * From one CalcificationLabelMap to another, an object that fails the rule becomes a faint one at its peak.
 *
 * \ingroup Microcalcification
 */
template <typename TInputImage, typename TOutputImage>
class ITK_TEMPLATE_EXPORT ClusterBlockImageFilter : public MammogramToBinaryImageFilter<TInputImage, TOutputImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(ClusterBlockImageFilter);

  using Self = ClusterBlockImageFilter;
  using Superclass = MammogramToBinaryImageFilter<TInputImage, TOutputImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkNewMacro(Self);
  microcalcTypeMacro(ClusterBlockImageFilter, MammogramToBinaryImageFilter);

  /** Keeps an object if a square at any position holds it and enough others. Default: off, for the paper's fixed grid.
   */
  itkSetMacro(Sliding, bool);
  itkGetConstMacro(Sliding, bool);
  itkBooleanMacro(Sliding);

  /** The square's side in millimetres, which is rounded to whole pixels. Default: 10. */
  itkSetClampMacro(BlockSize, double, 0, 1000);
  itkGetConstMacro(BlockSize, double);

  /** Unless 0, the side in pixels, and the spacing is then not used. Default: 0. */
  itkSetClampMacro(BlockPixels, unsigned int, 0, 1U << 20);
  itkGetConstMacro(BlockPixels, unsigned int);

  /** Default: 3. */
  itkSetClampMacro(MinimumObjects, unsigned int, 1, NumericTraits<unsigned int>::max());
  itkGetConstMacro(MinimumObjects, unsigned int);

  /** First removes objects of one or two pixels and erodes by 2 x 2, as the paper does. Default: on.
   * Turn it off after AdaptiveCandidateImageFilter, whose outlines are final. */
  itkSetMacro(Erode, bool);
  itkGetConstMacro(Erode, bool);
  itkBooleanMacro(Erode);

  /** Sets all of the above as a method has them. */
  void
  SetSettings(const microcalc::SegmentationSettings & settings);

protected:
  ClusterBlockImageFilter() = default;

  void
  GenerateData() override;

  void
  PrintSelf(std::ostream & os, Indent indent) const override;

private:
  bool         m_Sliding = false;
  double       m_BlockSize = microcalc::SegmentationSettings().blockMm;
  unsigned int m_BlockPixels = 0;
  unsigned int m_MinimumObjects = microcalc::SegmentationSettings().minObjects;
  bool         m_Erode = true;
};
} // namespace itk

#ifndef ITK_MANUAL_INSTANTIATION
#  include "itkClusterBlockImageFilter.hxx"
#endif

#endif
