#ifndef microcalc_Manifest_h
#define microcalc_Manifest_h

#include "microcalc/Reading.h"
#include "microcalc/Roi.h"

#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace microcalc
{
/** Cells stay text until they are used, so that a bad one fails its own row only. */
struct ManifestRow
{
  std::string           where;  ///< "FILE, line N"; empty for an image that no manifest lists.
  std::filesystem::path folder; ///< What paths are relative to.

  std::string image;
  std::string spacing;
  std::string roi;
  std::string mask;
  std::string candidates;
  std::string label; ///< "normal", "benign" or "malignant" for any spelling of those; other text in lower case.
  std::string patient;
  std::string lesion;
  std::string study;
  std::string side; ///< "left" and "right" become "L" and "R".
  std::string view;

  /** Name and text of every column but image, patient, study, side and view. */
  std::vector<std::pair<std::string, std::string>> passedThrough;

  std::filesystem::path
  ImagePath() const;

  /** Throws Error for a malformed cell. */
  std::optional<Roi>
  Region() const;

  /** Reads the image. The row's spacing beats both the file's and the options'. Throws Error. */
  Mammogram
  Read(ReadOptions options = {}) const;
};

/** "L" or "R" for the ways to write those; any other text as it is. */
std::string
SideNamed(const std::string & text);

/** Whether a file is named like a manifest. */
bool
IsManifest(const std::filesystem::path & path);

/** Takes the spellings of docs/tables.md. Throws Error if it has no `image` column or no rows. */
std::vector<ManifestRow>
ReadManifest(const std::filesystem::path & path);

/** Names a label, side or ID of the row that is not understood, and is kept as text. Empty if there is none. */
std::string
DescribeUnknownCell(const ManifestRow & row);

/** A key that is equal for the images of one breast. An image whose side or owner is unknown stands alone. */
std::vector<std::string>
BreastOf(const ManifestRow & row);

/** Normal, benign, malignant or empty. */
bool
IsKnownLabel(const std::string & label);

/** Of two labels, the one that is true of both together: malignant, then unknown text, then benign, then normal. */
std::string
WorseLabel(const std::string & a, const std::string & b);
} // namespace microcalc

#endif
