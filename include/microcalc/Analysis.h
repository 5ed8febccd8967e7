#ifndef microcalc_Analysis_h
#define microcalc_Analysis_h

#include "microcalc/Finding.h"
#include "microcalc/Mammogram.h"
#include "microcalc/SegmentationSettings.h"
#include "microcalc/detail/Threads.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace microcalc
{
class Model;

/** Shown wherever a score is. */
constexpr const char * ResearchNotice = "For research only. Not a medical device.";

constexpr const char * UserOutlines = "user";

/** Another view can confirm a candidate of this confidence or more. */
constexpr double LeastPairedConfidence = 0.2;

struct AnalysisOptions
{
  SegmentationSettings       segmentation;
  double                     minConfidence = DefaultMinConfidence;
  Mask::ConstPointer         roi;            ///< Marks one finding. With neither mask, the breast is searched.
  Mask::ConstPointer         calcifications; ///< Segmented elsewhere: one finding, within the ROI if there is one.
  std::vector<RunLengthMask> segments;       ///< In place of that mask: a finding for each.
  /** A mask or a probability image from another detector, or the output of a stage, in place of our detector's. */
  Image::ConstPointer          candidates;
  std::shared_ptr<const Model> model; ///< Null: the embedded one.
  bool                         score = true;
  unsigned                     threads = AvailableCores();
  Polarity polarity = Polarity::Auto; ///< Of a bare image. That of a Mammogram was resolved when it was read.
};

struct Analysis
{
  std::vector<Finding>  findings;  ///< The most confident first, or in the order of the user's segments.
  std::optional<double> suspicion; ///< Empty when the image could not be scored.
  std::string           message;   ///< Why scores are missing, and anything else that a reader should know.
  RunLengthMask         breast;    ///< The tissue that a search looks through.
  RunLengthMask      visible;  ///< Pictures show nothing else, since names are burnt in around the breast and over it.
  std::optional<Box> marked;   ///< The box around the ROI, or around the user's outlines. Empty after a search.
  std::string        outlines; ///< Who made them: the name of the method, or UserOutlines.
  RunLengthMask patch; ///< With an ROI, all that was segmented in the box around it, whether in the finding or not.
  std::vector<Calcification> others;  ///< All that a search found and that is in no finding, arteries included.
  std::optional<Burden>      burden;  ///< Empty unless the whole breast was searched.
  std::optional<Anatomy>     anatomy; ///< Empty unless the outline of the breast shows.
  /** Scored like the findings, but under the least confidence: those that another view can confirm, and any that gives
   * the image its suspicion. Their calcifications are among the `others`. */
  std::vector<Finding> candidates;

  /** The pixels of the calcium in arteries. */
  RunLengthMask
  Arteries() const;
};

/** Finds, describes and scores the clusters in an image. Throws Error if the options do not suit it,
 * and NotAMammogram if it is blank, a mask or a page of text. The image's note starts the message. */
Analysis
Analyze(const Mammogram & mammogram, const AnalysisOptions & options = {});

/** The same for an image with no header. */
Analysis
Analyze(const Image & image, const AnalysisOptions & options = {});

/** Sets the malignancy and the reasons of each finding that has calcifications. Returns why the model does not apply,
 * or an empty string. Throws Error if it is no model of cancer, or if a finding lacks its features. */
std::string
ScoreFindings(const std::vector<Finding *> & findings,
              Spacing                        spacing,
              const Model &                  model,
              unsigned                       threads,
              bool                           withReasons = true);

/** The model that is compiled in. */
std::shared_ptr<const Model>
EmbeddedModel();

/** How features were measured, as feature tables and models record it: the method, its settings and a revision. */
std::string
DescribeMeasurement(const SegmentationSettings & settings);

/** A note if a model was fitted on outlines of another kind. Otherwise empty. */
std::string
DescribeOtherOutlines(const Model & model, const std::string & outlines);

/** The settings that a model's features were measured with.
 * Throws Error, saying how to refit, if they are of another revision or are not this toolkit's features, or if none of
 * its classes is known to be cancer. */
SegmentationSettings
SettingsOf(const Model & model);
} // namespace microcalc

#endif
