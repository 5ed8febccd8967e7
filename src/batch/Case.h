#ifndef microcalc_Case_h
#define microcalc_Case_h

#include "microcalc/Analysis.h"
#include "microcalc/Manifest.h"

#include <cstdint>

namespace microcalc
{
enum class Status : std::uint8_t
{
  Ok, ///< So far.
  Skipped,
  Failed
};

/** What came of a case's image. It depends on no other case. */
struct CaseResult
{
  int                  width = 0;
  int                  height = 0;
  Spacing              spacing;
  std::string          spacingRule;
  Analysis             analysis;
  std::optional<Shape> patch; ///< All calcifications in the box around an ROI, unless that is `whole`.
};

/** A manifest's row or an image, on its way through a batch. */
struct Case
{
  std::string               name;
  ManifestRow               row; ///< With what the header says in the cells that were empty.
  bool                      inFolder = false;
  std::optional<Roi>        roi;
  std::filesystem::path     mask;
  Status                    status = Status::Ok;
  std::string               message;
  std::optional<CaseResult> result;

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
  End(Status how, std::string why)
  {
    const std::string prefix = row.ImagePath().string() + ": ";
    status = how;
    message = std::move(why.erase(0, why.rfind(prefix, 0) == 0 ? prefix.size() : 0));
  }
};

/** The pixels of all the findings. */
Shape
CalcificationPixels(const Analysis & analysis);
} // namespace microcalc

#endif
