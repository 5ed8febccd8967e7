#ifndef microcalc_Truth_h
#define microcalc_Truth_h

#include "results/SavedRun.h"

namespace microcalc
{
/** Throws Error unless it is normal, benign, malignant or empty. */
void
CheckLabel(const std::string & label, const std::string & where);

/** An image of the truth manifest, and what `analyze` made of it. */
struct ImageWithTruth
{
  std::vector<ManifestRow>       truth;
  std::vector<const SavedCase *> cases;       ///< None were skipped. Empty if the run did not take the image in.
  std::size_t                    patient = 0; ///< Numbered from 0. An image with no patient is one of its own.

  /** The worst of its rows'. Empty if that is not known. */
  std::string
  Label() const;

  /** The first case that was searched without failing, or null. */
  const SavedCase *
  Searched() const;

  /** The row that a marked case is about, or null if that is not plain. */
  const ManifestRow *
  RowOf(const SavedCase & item) const;

  /** What one of its rows has in a column, or else what cases.csv has. Empty if neither has that column. */
  std::optional<std::string>
  Cell(const ManifestRow & row, const std::string & column) const;
};

/** Throws Error, listing its columns, for a manifest that has neither a label nor a region in any row. */
std::vector<ManifestRow>
ReadTruth(const std::filesystem::path & path);

/** Pairs cases with the truth by their paths, which may be relative to different folders. The cases must outlive
 * the result. Throws Error for an unknown label, a path that fits two images, or a truth that fits no case. */
std::vector<ImageWithTruth>
MatchTruth(const std::vector<SavedCase> & cases, const std::vector<ManifestRow> & truth);

/** The first row of each image of the truth, and for each of some other rows, the place of its image among those.
 * Throws Error as MatchTruth does. */
std::pair<std::vector<ManifestRow>, std::vector<std::optional<std::size_t>>>
PlacesInTruth(const std::vector<ManifestRow> & rows, const std::vector<ManifestRow> & truth);

/** Whether a row says where a lesion is. */
bool
IsLocated(const ManifestRow & row);

/** The pixels of a located row's lesion: its ROI, or else the hull of its mask. Throws Error, naming the row. */
RunLengthMask
LesionShape(const ManifestRow & row, const CaseResult & result);
} // namespace microcalc

#endif
