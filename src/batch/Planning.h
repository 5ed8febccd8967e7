#ifndef microcalc_Planning_h
#define microcalc_Planning_h

#include "batch/Case.h"
#include "batch/Workers.h"

namespace microcalc
{
struct PlanOptions
{
  std::optional<Roi>    roi;            ///< For the images that have none in a manifest.
  bool                  search = false; ///< Ignore the manifests' ROIs and masks.
  std::filesystem::path output;         ///< Never taken as input.
};

/** A named case for each image, each file in a folder and each row of a manifest, in order. No image is opened.
 * Among other inputs, a bad manifest is a failed case. Throws Error if there is nothing at all to work on. */
std::vector<Case>
ListCases(const std::vector<std::string> & inputs, const PlanOptions & options);

/** Reads the headers in worker processes. Skips what is not a mammogram, duplicates and raw twins, and fills in side,
 * view, and numbers for patient and study. `progress` gets the share that is done. */
void
SettleCases(std::vector<Case> & cases, const WorkerOptions & workers, const std::function<void(double)> & progress);

/** Every file that the cases are read from. */
std::vector<std::filesystem::path>
InputFiles(const std::vector<std::string> & inputs, const std::vector<Case> & cases);
} // namespace microcalc

#endif
