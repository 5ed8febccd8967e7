#ifndef microcalc_Planning_h
#define microcalc_Planning_h

#include "results/Case.h"
#include "batch/CaseNames.h"
#include "batch/Workers.h"

namespace microcalc
{
struct PlanOptions
{
  std::optional<Roi>    roi;            ///< For the images that have none in a manifest.
  std::filesystem::path candidates;     ///< The same.
  bool                  search = false; ///< Ignore the manifests' ROIs and masks.
  std::filesystem::path output;         ///< Never taken as input.
};

/** A case for each image, each file in a folder and each row of a manifest, in order. No image is opened.
 * Among other inputs, a bad manifest is a failed case. Throws Error if there is nothing at all to work on. */
std::vector<Case>
ListCases(const std::vector<std::string> & inputs, const PlanOptions & options);

/** Reads the headers in worker processes, and names the cases. Skips what is not a mammogram, duplicates and raw twins,
 * and fills in side, view, and numbers for patient and study. `progress` gets the share that is done.
 * Returns a header for each case. */
std::vector<ImageHeader>
ReadHeadersAndDeduplicate(std::vector<Case> &                 cases,
                          const WorkerOptions &               workers,
                          const std::function<void(double)> & progress,
                          const EarlierCases &                earlier = {});

/** The inputs, and the images and masks that manifests and options name. */
std::vector<std::string>
NamedFiles(const std::vector<std::string> & inputs, const std::vector<Case> & cases);

struct Shard
{
  unsigned number = 1; ///< From 1.
  unsigned count = 1;
};

/** Drops the listed cases that belong to other shards. */
void
KeepShard(std::vector<Case> & cases, Shard shard);
} // namespace microcalc

#endif
