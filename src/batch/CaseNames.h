#ifndef microcalc_CaseNames_h
#define microcalc_CaseNames_h

#include "results/Case.h"

#include <map>

namespace microcalc
{
/** Two digests by which a later run knows a case again. */
struct CaseOrigin
{
  std::string place;   ///< Holds while the image keeps its path and UID.
  std::string content; ///< Holds when the archive is moved.
};

std::string
PlaceOf(const Case & item);

/** Reads a little of the file. */
std::string
ContentOf(const Case & item);

struct EarlierCase
{
  CaseOrigin  origin;
  std::string image;              ///< As it was given, for a case that has no origin.
  bool        isFinished = false; ///< If not, it was skipped or failed, and has no folder.
  std::string path{};             ///< A digest by which such a case is known again.
  std::string patient{};          ///< With the next, the number that it was given, if any.
  std::string study{};
};

/** By name. */
using EarlierCases = std::map<std::string, EarlierCase>;

/** Names each case after its file. One that the output folder holds keeps its name, and no other case takes that.
 * Runs that share the folder agree on the names, whichever of the cases they have finished. */
void
NameCases(std::vector<Case> & cases, const EarlierCases & earlier);
} // namespace microcalc

#endif
