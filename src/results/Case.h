#ifndef microcalc_Case_h
#define microcalc_Case_h

#include "microcalc/Analysis.h"
#include "microcalc/Manifest.h"

#include <cstdint>
#include <functional>

namespace microcalc
{
enum class Status : std::uint8_t
{
  Ok, ///< So far.
  Skipped,
  Failed
};

const char *
NameOf(Status status);

/** What came of a case's image. It depends on no other case. */
struct CaseResult
{
  int                          width = 0;
  int                          height = 0;
  Spacing                      spacing;
  std::string                  spacingRule;
  ImageKind                    kind = ImageKind::Plain;
  Analysis                     analysis;
  std::optional<RunLengthMask> patch; ///< All calcifications in the box around an ROI, unless that is `whole`.
  std::string                  measurement;
  bool                         isUpsideDown = false;
};

/** Throws Error. */
CaseResult
AnalyzeMammogram(const Mammogram & mammogram, const AnalysisOptions & options);

/** The totals' names in result.json and in the tables. */
constexpr std::pair<const char *, double Burden::*> BurdenFields[] = {
  { "calcification_count", &Burden::calcificationCount },
  { "calcified_area_mm2", &Burden::calcifiedAreaMm2 },
  { "arterial_length_mm", &Burden::arterialLengthMm },
  { "arterial_area_mm2", &Burden::arterialAreaMm2 },
  { "breast_area_mm2", &Burden::breastAreaMm2 }
};

/** What is alike in two views of one lesion, in the order of training/fit_context.py. */
constexpr std::array LikenessFeatures{ "calcification_count", "hull_diameter_mm", "area_mean_mm2", "salience_mean" };

struct FindingSummary
{
  double                                      confidence = 0;
  std::optional<double>                       malignancy;
  Box                                         box;
  std::optional<Location>                     location; ///< Across is towards the head, or the outer side.
  std::array<double, LikenessFeatures.size()> likeness{};
};

/** The little of a result that stays in memory: enough to rank cases and to combine their views. */
struct CaseSummary
{
  explicit CaseSummary(const CaseResult & result);

  /** The highest of its findings'. */
  std::optional<double>
  Malignancy() const;

  /** Counting from 0 through its findings, and then its candidates. */
  const FindingSummary &
  At(std::size_t index) const
  {
    return index < findings.size() ? findings[index] : candidates[index - findings.size()];
  }

  int                         width;
  int                         height;
  Spacing                     spacing;
  std::string                 spacingRule;
  std::string                 outlines;
  std::optional<double>       suspicion;
  std::vector<FindingSummary> findings;
  std::vector<FindingSummary> candidates;
  std::optional<Burden>       burden;
  bool                        showsOutline;
};

/** A manifest's row or an image, on its way through a batch. batch/Packing.cxx lists its fields, for workers. */
struct Case
{
  std::string              name;
  ManifestRow              row;                       ///< With what the header says in the cells that were empty.
  std::optional<ImageKind> kind;                      ///< Empty if its header cannot be read.
  std::string              instanceDigest;            ///< Of its SOP Instance UID, if it has one.
  unsigned                 repeat = 0;                ///< How many earlier cases of the run have its image.
  bool                     isKnown = false;           ///< An earlier run in the output folder named it.
  bool                     patientIsNumbered = false; ///< Its `patient` is a number of ours.
  bool                     inFolder = false;
  bool                     referable = false; ///< Whether other DICOM objects can refer to its image.
  std::string dicomStudy; ///< A digest of its study and patient, if its UIDs are valid, as a structured report needs.
  std::optional<Roi>                 roi;
  std::filesystem::path              mask;
  std::filesystem::path              candidates;
  Status                             status = Status::Ok;
  std::string                        message;
  std::shared_ptr<const CaseSummary> summary; ///< Null until it is analyzed.

  bool
  IsMarked() const
  {
    return roi || !mask.empty();
  }

  const char *
  Mode() const
  {
    return IsMarked() ? "marked" : "search";
  }

  /** Takes the case out of the work. Its own path is dropped from the reason, since the row has that. */
  void
  End(Status how, const std::string & why);
};

/** Cases that have ended, in input order. Whatever is derived from a run reads its results through this. */
struct FinishedRun
{
  const std::vector<Case> & cases;

  /** Loads the whole result of a case that has a summary. Throws Error. */
  std::function<CaseResult(const Case &)> resultOf;

  bool hasWholeViews = false; ///< The report can show them pixel for pixel.
};
} // namespace microcalc

#endif
