#ifndef microcalc_Pipeline_h
#define microcalc_Pipeline_h

#include "microcalc/Analysis.h"
#include "microcalc/detail/LabelMaps.h"

namespace microcalc
{
using CalcificationMap = itk::CalcificationLabelMap<Image::ImageDimension>;

/** The stages, from an image with no frame to its scored findings. */
class Pipeline
{
public:
  Pipeline(const Image & image, const AnalysisOptions & options)
    : m_Image(image)
    , m_Options(options)
  {}

  CalcificationMap::Pointer
  Detect(const std::optional<RunLengthMask> & roi);

  CalcificationMap::Pointer
  DetectWithDefaults();

  CalcificationMap::Pointer
  Threshold(const Image & probabilities) const;

  CalcificationMap::Pointer
  MapOf(std::vector<Calcification> calcifications) const;

  /** Every candidate, the most confident first. */
  std::vector<Finding>
  Group(const CalcificationMap * calcifications, bool marked, const Mask * within = nullptr) const;

  Breast
  TakeBreast();

  /** Adds their context. */
  void
  Place(std::vector<Finding> &         findings,
        const CalcificationMap *       calcifications,
        const std::optional<Anatomy> & anatomy) const;

  /** Adds features, and if asked, scores. Returns why there are none, if the model does not apply. */
  std::string
  Describe(std::vector<Finding> & findings, bool score) const;

private:
  template <typename TFilter>
  typename TFilter::Pointer
  Stage(const typename TFilter::InputImageType * input) const;

  const Image &           m_Image;
  const AnalysisOptions & m_Options;
  std::optional<Breast>   m_Breast;
};
} // namespace microcalc

#endif
