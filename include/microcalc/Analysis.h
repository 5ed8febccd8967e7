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
  std::shared_ptr<const Model> model;          ///< Null: the embedded one.
  bool                         score = true;
  unsigned                     threads = AvailableCores();
};

struct Analysis
{
  std::vector<Finding>  findings;  ///< The most confident first.
  std::optional<double> suspicion; ///< Empty when the image could not be scored.
  std::string           message;   ///< Why scores are missing, and anything else that a reader should know.
  Shape                 breast;    ///< Pictures show nothing else, since names are burnt in around it.
  Shape patch; ///< With an ROI, all that was segmented in the box around it, whether in the finding or not.
};

/** Finds, describes and scores the clusters in an image. Throws Error if the options do not suit it. */
Analysis
Analyze(const Image & image, const AnalysisOptions & options = {});

/** The model that is compiled in. */
std::shared_ptr<const Model>
EmbeddedModel();

/** How features were measured, as feature tables and models record it: the method, its settings and a revision. */
std::string
DescribeMeasurement(const SegmentationSettings & settings);

/** The settings that a model's features were measured with.
 * Throws Error, saying how to refit, if they are of another revision or are not this toolkit's features. */
SegmentationSettings
SettingsOf(const Model & model);
} // namespace microcalc

#endif
