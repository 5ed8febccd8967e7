#ifndef microcalc_Analysis_h
#define microcalc_Analysis_h

#include "microcalc/Mammogram.h"
#include "microcalc/Reason.h"
#include "microcalc/SegmentationSettings.h"
#include "microcalc/Shape.h"
#include "microcalc/Threads.h"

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

struct Calcification
{
  Point  centre; ///< In pixels, as all positions are.
  double areaMm2 = 0;
  Shape  pixels;
};

/** A cluster that a search found, or whatever lies in a region that a reader marked. */
struct Finding
{
  Point                      centre;
  int                        xMin = 0; ///< With the next three, the box around its calcifications, inclusive.
  int                        yMin = 0; ///< A marked finding that has none takes the region's box.
  int                        xMax = 0;
  int                        yMax = 0;
  std::vector<Calcification> calcifications;
  double                     confidence = 0; ///< 0 to 1: is it a cluster?
  std::optional<double>      malignancy;
  std::vector<double>        features; ///< In the order of FeatureNames(); NaN where one is undefined.
  std::string                form;     ///< With the next, the likely BI-RADS word. Empty with no calcifications.
  std::string                distribution;
  std::vector<Reason>        reasons; ///< What moved the malignancy most.
};

struct AnalysisOptions
{
  SegmentationSettings         segmentation;
  double                       minConfidence = DefaultMinConfidence;
  Mask::ConstPointer           roi;            ///< Marks one finding. With neither mask, the breast is searched.
  Mask::ConstPointer           calcifications; ///< Segmented elsewhere: one finding, within the ROI if there is one.
  std::vector<Shape>           segments;       ///< In place of that mask: a finding for each.
  std::shared_ptr<const Model> model;          ///< Null: the embedded one.
  bool                         score = true;
  unsigned                     threads = AvailableCores();
  Polarity polarity = Polarity::Auto; ///< Of a bare image. That of a Mammogram was settled when it was read.
};

struct Analysis
{
  std::vector<Finding>  findings;  ///< The most confident first, or in the order of the user's segments.
  std::optional<double> suspicion; ///< Empty when the image could not be scored.
  std::string           message;   ///< Why scores are missing, and anything else that a reader should know.
  Shape                 breast;    ///< The tissue that a search looks through.
  Shape              visible;  ///< Pictures show nothing else, since names are burnt in around the breast and over it.
  std::optional<Box> marked;   ///< The box around the ROI, or around the user's outlines. Empty after a search.
  std::string        outlines; ///< Who made them: the name of the method, or UserOutlines.
  Shape patch; ///< With an ROI, all that was segmented in the box around it, whether in the finding or not.
};

/** Finds, describes and scores the clusters in an image. Throws Error if the options do not suit it,
 * and NotAMammogram if it is blank, a mask or a page of text. The image's note starts the message. */
Analysis
Analyze(const Mammogram & mammogram, const AnalysisOptions & options = {});

/** The same for an image with no header. */
Analysis
Analyze(const Image & image, const AnalysisOptions & options = {});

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
