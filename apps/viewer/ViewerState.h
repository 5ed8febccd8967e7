#ifndef microcalc_viewer_ViewerState_h
#define microcalc_viewer_ViewerState_h

#include "microcalc/Analysis.h"
#include "microcalc/Roi.h"

namespace microcalc::viewer
{
/** What the window shows, with no word of how: an image, its findings, and a place among them and among the stages. */
class ViewerState
{
public:
  /** Greys, and the pixels that are outlined on them. */
  struct Layer
  {
    Image::ConstPointer image;
    RunLengthMask       outlined;
  };

  ViewerState(const Mammogram & mammogram, AnalysisOptions options, const std::optional<Roi> & roi);

  /** Scores an ROI, or with none searches the breast. Throws Error, and then changes nothing. */
  void
  Mark(const std::optional<Roi> & roi);

  void
  StepStage(int by);

  /** The whole image comes between the last finding and the first. */
  void
  StepFinding(int by);

  const Layer &
  Shown() const
  {
    return m_Layer;
  }

  const Analysis &
  Result() const
  {
    return m_Analysis;
  }

  /** The box around the ROI, if there is one. */
  std::optional<Box>
  MarkedBox() const;

  /** Null for the whole image. */
  const Finding *
  Chosen() const;

  /** A few lines that say all of this. */
  std::string
  Caption() const;

private:
  Layer
  ComputeLayer() const;

  const Mammogram & m_Mammogram;
  const Image &     m_Image;
  AnalysisOptions   m_Options;
  std::string       m_RoiText;
  Analysis          m_Analysis;
  Layer             m_Layer;
  int               m_Stage = 0;
  int               m_Finding = 0; // From 1.
};
} // namespace microcalc::viewer

#endif
